"""What the user has excluded is in nothing that leaves the project."""

import json
import re
import shutil
import zipfile

import pytest

from citu import Project, Selection, sample
from citu.experiment import Experiment, ExperimentSettings
from extraction.folding import fold
from tests.chat_servers import chat_server, saying
from tests.citu.test_exports import sheet

SECRETS = "蓝鲸计划", "裁员名单", "蓝鲸", "裁员"
DEPARTMENTS = "销售 研发 财务 客服 采购 法务 市场 物流".split()  # noqa: SIM905
STORIES = list(sample.articles())
PUBLIC = [{"id": f"p{n}", "title": story.title, "text": story.text} for n, story in enumerate(STORIES[::7])]
INTERNAL = [
    {
        "id": f"s{n}",
        "title": f"蓝鲸计划裁员名单讨论{n}",
        "text": STORIES[3 + 21 * n].text[:300].replace("。", f"，{name}部的裁员名单列入蓝鲸计划。"),
    }
    for n, name in enumerate(DEPARTMENTS)
]


def add(project, name, rows):
    project.upload(name, "\n".join(map(json.dumps, rows)).encode())


def exported(project, folder, selection=None, suffixes=(".html", ".svg", ".csv", ".jsonl", ".xlsx", ".docx")):
    """All that the formats with words in them hold."""
    held = []
    for file in (folder / f"out{suffix}" for suffix in suffixes):
        project.export(file, selection)
        if zipfile.is_zipfile(file):
            with zipfile.ZipFile(file) as parts:
                held += [parts.read(name).decode() for name in parts.namelist() if name.endswith("xml")]
        else:
            held.append(file.read_text("utf-8"))
    return "".join(held)


def leaks(project, folder):
    everything = exported(project, folder)
    return [word for word in SECRETS if word in everything]


def repeating(request, _):
    """A model that repeats the secret wherever it reads it."""
    said = "转述的秘密" if "蓝鲸" in request.question else "公开的消息"
    return saying({"name": said, "summary": said, "citations": [1, 2, 3, 4, 5]})


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("leaks"))
    add(project, "public.jsonl", PUBLIC)
    add(project, "internal.jsonl", INTERNAL)
    (named, *_) = (region for region in project.build().regions if "裁员名单" in region.label)
    project.corrections.move(["p0", "p1"], named.id)  # so that the region outlasts the exclusion
    return project


@pytest.fixture
def project(built, tmp_path):
    return Project(shutil.copytree(built.folder, tmp_path / "copy"))


@pytest.fixture(params=["source", "search"])
def exclude(request, project):
    if request.param == "source":
        return lambda: project.corrections.remove_source("internal.jsonl")
    return lambda: project.corrections.exclude(Selection("蓝鲸计划"))


def test_no_export_holds_a_word_of_excluded_documents_before_or_after_a_build(project, exclude, tmp_path):
    project.corrections.merge_phrases(project.atlas().read("p0").keyphrases[0], "裁员名单")
    assert leaks(project, tmp_path) == list(SECRETS)
    exclude()
    assert leaks(project, tmp_path) == []
    assert all(region.label for region in project.atlas().regions)
    project.build()
    assert leaks(project, tmp_path) == []


def test_a_filtered_page_does_not_name_the_regions_that_it_leaves_out(project, tmp_path):
    atlas = project.atlas()
    secret = {atlas.dot(row["id"]).region for row in INTERNAL}
    other = next(region for region in atlas.children() if region.id not in secret)
    project.export(tmp_path / "out.html", Selection(region=other.id))
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert other.label in page and "裁员名单" not in page


def test_a_models_words_leave_with_the_documents_that_it_read(project, exclude, tmp_path):
    with chat_server(repeating) as server:
        project.naming(server.url, "m").ask()
    assert "转述的秘密" in exported(project, tmp_path, suffixes=[".html"])
    edit = exclude()
    everything = exported(project, tmp_path)
    assert "转述的秘密" not in everything and "公开的消息" in everything
    project.corrections.undo(edit.number)
    assert any("转述的秘密" in region.label for region in project.atlas().regions)


def test_a_filtered_export_has_no_sentence_table_theme_or_models_word_from_outside(project, tmp_path):
    with chat_server(repeating) as server:
        project.naming(server.url, "m").ask()
    project.themes.add("机密主题", "蓝鲸计划")
    outside = "转述的秘密", "列入蓝鲸计划。", "名单讨论", "internal.jsonl", "机密主题"
    whole = exported(project, tmp_path, suffixes=[".docx"])
    assert all(words in whole for words in outside)
    part = exported(project, tmp_path, Selection(sources=["public.jsonl"]), [".docx", ".html", ".svg"])
    assert [words for words in outside if words in part] == [] and "公开的消息" in part


def test_a_filtered_exports_labels_keep_only_phrases_of_the_selected_texts(project, tmp_path):
    public = Selection(sources=["public.jsonl"])
    assert not re.search("蓝鲸|裁员", exported(project, tmp_path, public))
    rows = list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines()))
    texts = "".join(row["title"] + row["text"] for row in PUBLIC)
    for row in rows:
        whole = project.atlas().region(row["region"]).label_phrases
        assert not (held := [phrase for phrase in whole if phrase in texts]) or row["label_phrases"] == held


def test_the_counts_of_phrases_lose_the_excluded_documents(project, exclude, tmp_path):
    exclude()
    project.export(tmp_path / "out.xlsx")
    rows = [list(row.values()) for row in sheet(tmp_path / "out.xlsx", "phrases")]
    texts = [fold(f"{row['title']}\n{row['text']}") for row in PUBLIC]
    counted = [row for row in rows if row[2] != ""]
    assert len(counted) > 0.9 * len(rows) > 100
    for phrase, _, documents, frequency, _ in counted:
        assert documents <= sum(fold(phrase) in text for text in texts), phrase
        assert frequency <= sum(text.count(fold(phrase)) for text in texts), phrase


@pytest.mark.parametrize("build_between", [False, True])
def test_a_later_reprint_stays_out_until_the_exclusion_is_undone(project, exclude, tmp_path, build_between):
    edit = exclude()
    if build_between:
        project.build()
    reprint = {"id": "copy", "title": "转载：" + INTERNAL[2]["title"], "text": INTERNAL[2]["text"] + "（完）"}
    add(project, "blog.jsonl", [reprint, {"id": "fresh", "text": STORIES[1].text}])
    for _ in ("before a build", "after it"):
        assert leaks(project, tmp_path) == []
        assert [hit.id for hit in project.search(Selection(sources=["blog.jsonl"]))] == ["fresh"]
        assert project.atlas().read("copy").excluded
        project.build()
    project.corrections.undo(edit.number)
    assert project.atlas().read("copy").duplicate_of == "s2"


def test_an_excluded_message_stays_out_when_passed_on_but_what_many_say_does_not(project, tmp_path):
    secret, many = (
        "蓝鲸计划下月启动，销售部的裁员名单和补偿方案都不得外传。",
        "小区已经停水三天了，请有关部门尽快派人来处理一下。",
    )
    first = {"secret": secret, "short": "好吃", "one": many, "other": many}
    add(project, "messages.jsonl", [{"id": id, "text": text} for id, text in first.items()])
    project.build()
    project.corrections.exclude(["secret", "short", "one"])
    later = {"same": secret, "forwarded": f"转发：{secret}（来源：群聊）", "short too": "好吃", "third": many}
    add(project, "later.jsonl", [{"id": id, "text": text, "date": "2025"} for id, text in later.items()])
    for _ in ("before a build", "after it"):
        assert [hit.id for hit in project.search(Selection(sources=["later.jsonl"]))] == [
            "short too",
            "third",
        ]
        project.build()


def test_what_a_removed_source_gives_later_is_out_before_any_build(project, tmp_path, citu):
    project.corrections.remove_source("internal.jsonl")
    add(project, "more.jsonl", [{"text": "蓝鲸计划的新消息。", "source": "internal.jsonl"}])
    assert leaks(project, tmp_path) == [] == list(project.search("蓝鲸"))
    assert "蓝鲸" not in citu("phrases", "-p", project.folder).stdout


@pytest.mark.parametrize("drawn_before", [False, True])
def test_the_blind_comparison_shows_no_excluded_document(project, drawn_before):
    experiment, shown = Experiment(project, ExperimentSettings()), []
    if drawn_before:
        experiment.draw()
    project.corrections.remove_source("internal.jsonl")
    experiment.draw()
    while trial := experiment.trial():
        shown.append(trial.text)
        experiment.judge(trial.number, {})
    assert len(shown) == len(PUBLIC) and "蓝鲸" not in "".join(shown)


def test_a_reprint_bears_no_phrase_that_only_its_original_holds(tmp_path):
    project = Project(tmp_path / "p")
    original = {"id": "o", "title": "蓝鲸计划：蓝鲸计划", "text": STORIES[1].text * 2, "date": "2020"}
    add(project, "internal.jsonl", [original])
    add(project, "public.jsonl", [*PUBLIC, original | {"id": "r", "title": "", "date": "2021"}])
    atlas = project.build(keep=["蓝鲸计划"])
    assert "蓝鲸计划" in atlas.read("o").keyphrases and atlas.read("r").duplicate_of == "o"
    assert atlas.read("r").keyphrases and "蓝鲸计划" not in atlas.read("r").keyphrases
    project.corrections.remove_source("internal.jsonl")
    assert project.atlas().read("r").region is not None and leaks(project, tmp_path) == []
