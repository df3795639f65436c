"""Labels name the subject, what has none is set apart, and the SOM's cells can be read."""

import json
import random
import shutil
import zipfile
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from benchmarks.corpora import exported
from citu import Project, Selection, UserError

SUBJECTS = {
    "停车": (["晚上找不到停车位", "乱停车没人管", "停车收费太贵"], ["希望建停车场", "多划车位"]),
    "垃圾": (["垃圾没人清运", "垃圾站臭味很大", "垃圾桶总是满的"], ["请增加保洁员", "每天消毒"]),
    "食堂": (["食堂饭菜不新鲜", "食堂排队太久", "食堂菜品单一"], ["请公开菜单", "多些蔬菜"]),
    "公交": (["公交班次太少", "公交车太挤", "公交末班车太早"], ["请增开线路", "延长运营"]),
}
NON_ANSWERS = ["无", "不知道", "没有意见", "（空）", "暂无", "没什么想说的"] * 8
STRAYS = ["猫咪喜欢晒太阳", "量子纠缠令我困惑"]


def built(folder, rows):
    project = Project(folder / "project")
    lines = (json.dumps({"id": f"d{number}", **row}) for number, row in enumerate(rows))
    project.upload("in.jsonl", "\n".join(lines).encode())
    project.build()
    return project


def answers():
    places = ["小区里", "学校周边", "医院门口"]
    return [
        {"text": f"{place}{complaint}，{wish}", "category": subject}
        for subject, (complaints, wishes) in SUBJECTS.items()
        for place, complaint, wish in product(places, complaints, wishes)
    ]


@pytest.fixture(scope="module")
def survey(tmp_path_factory):
    others = [{"text": text} for text in NON_ANSWERS + STRAYS]
    return built(tmp_path_factory.mktemp("survey"), answers() + others)


def test_non_answers_and_strays_are_set_apart_under_that_name(survey):
    rows = exported(survey)
    for texts, label in ((NON_ANSWERS, "无实质内容"), (STRAYS, "其他")):
        assert Counter(row["text"] for row in rows if row["region_label"] == label) == Counter(texts)
    assert not any(row["label_phrases"] for row in rows if not row["category"])


def test_each_answer_stands_under_its_subject(survey):
    assert all(row["category"] in row["label_phrases"][0] for row in exported(survey) if row["category"])


def test_a_remainder_can_be_named_and_two_merge_into_a_remainder(survey, tmp_path):
    project = Project(shutil.copytree(survey.folder, tmp_path / "copy"))
    one, other = (region.id for region in project.atlas().children() if region.remainder)
    project.corrections.merge_regions(one, other)
    assert [r.size for r in project.build().children() if r.remainder and not r.label_phrases] == [50]
    project.corrections.rename_region(one, "无效回答")
    assert (project.atlas().region(one).label, project.atlas().region(one).remainder) == ("无效回答", None)


def test_a_phrase_of_a_handful_is_in_no_label(tmp_path):
    chance = random.Random(0)
    praise = [
        f"{chance.choice(['很', '非常', '特别'])}满意，{dish}挺好吃" for dish in ["米线", "馄饨", "炒饭"] * 30
    ]
    rows = [{"text": text} for text in praise + ["不满意，吃完拉肚子"] * 4] + answers()
    project = built(tmp_path, rows)
    texts = {}
    for row in exported(project):
        texts.setdefault(tuple(row["label_phrases"]), []).append(row["text"])
    assert not any("拉肚子" in label and "挺好吃" in label for label in texts)
    for label, own in texts.items():
        assert all(sum(phrase in text for text in own) >= len(own) / 10 for phrase in label)


def test_the_search_term_and_formulas_decide_neither_regions_nor_labels(tmp_path):
    subjects = ["重金属", "微塑料", "叶绿素", "抗生素", "富营养化", "遥感反演"]
    frames = ["{}与浮游植物的影响因素分析", "浮游植物{}研究进展", "浮游植物{}的现状与对策", "浮游植物{}初探"]
    rows = [
        {"text": frame.format(f"{side}{subject}"), "category": subject}
        for subject, frame, side in product(subjects, frames, ["", "夏季", "冬季"])
    ]
    rows = exported(built(tmp_path, rows))
    assert len({(row["region"], row["category"]) for row in rows}) == len({row["region"] for row in rows})
    for row in rows:
        assert row["category"] in row["label_phrases"][0]
        assert not {"浮游植物", "影响因素", "研究进展"} & set(row["label_phrases"])


def test_authors_keywords_place_and_label_papers_but_are_no_key_phrases(tmp_path):
    chance = random.Random(0)
    words = [
        a + b
        for a, b in zip("模样实数框指结过机理文系体参规材", "型本验据架标构程制论献统系数律料", strict=True)
    ]
    fields = ["知识图谱", "碳排放", "乡村治理", "青铜器", "心理韧性", "供应链"]
    rows = [{"text": "，".join(chance.sample(words, 5)), "keywords": [field]} for field in fields * 12]
    rows = exported(built(tmp_path, rows))
    assert sum(row["label_phrases"][:1] == row["keywords"] for row in rows) >= 0.9 * len(rows)
    assert not any(set(fields) & set(row["keyphrases"]) for row in rows)


def test_three_documents_are_called_too_few(citu, survey, tmp_path):
    texts = ["海上风电项目今天并网发电", "小学推出课后服务课程", "医院开通异地医保结算"]
    project = built(tmp_path, [{"text": text} for text in texts])
    assert "3 documents: too few" in citu("build", "-p", project.folder).stdout
    assert survey.atlas().too_few is None


def test_cells_hold_each_text_once_and_follow_a_selection(survey):
    cells = [cell for cell in survey.views.cells().cells if cell.count]
    listed = {cell: survey.views.in_cell(cell.id) for cell in cells}
    rows = {row["id"]: row for row in exported(survey)}
    assert sorted(entry.id for entries in listed.values() for entry in entries) == sorted(rows)
    for cell, entries in listed.items():
        assert cell.count == len(entries)
        assert {rows[entry.id]["region"] for entry in entries} == {cell.region}
        if rows[entries[0].id]["category"]:
            assert any(cell.phrase in entry.keyphrases for entry in entries)
    found = survey.views.cells(Selection("末班车"))
    assert found.count.documents == sum(cell.count for cell in found.cells) == 6
    assert not any(cell.phrase for cell in found.cells if not cell.count)


def test_cells_follow_corrections(survey, tmp_path):
    project = Project(shutil.copytree(survey.folder, tmp_path / "copy"))
    one, other = [cell for cell in project.views.cells().cells if cell.phrase][:2]
    project.corrections.exclude([entry.id for entry in project.views.in_cell(one.id)])
    project.corrections.ban_phrase(other.phrase)
    cells = project.views.cells().cells
    assert (cells[one.id].count, cells[one.id].phrase, cells[one.id].region) == (0, None, None)
    assert other.phrase not in {cell.phrase for cell in cells}


def test_a_released_build_says_that_it_has_no_cells(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "stored" / "format-1.zip") as archive:
        archive.extractall(tmp_path)
    project = Project(next(tmp_path.rglob("citu.sqlite")).parent)
    with pytest.raises(UserError, match="Build it again"):
        project.views.cells()
    project.build()
    assert sum(cell.count for cell in project.views.cells().cells) == project.count().documents
