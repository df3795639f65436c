"""A map of passages: eight yearly reports, each with three sections on each of the sample's topics."""

import csv
import json
import shutil
from collections import Counter
from itertools import groupby

import pytest

from citu import BuildSettings, Project, Selection, UserError, importers, sample
from citu.model.views import Count
from tests.citu.test_trends import write

TOPICS = [
    list(stories)
    for _, stories in groupby(sorted(sample.articles(), key=lambda story: story.topic), lambda s: s.topic)
]


def section(story):
    return f"## {story.title}\n" + story.text.replace("\n", "")


TOPIC_OF = {section(story): story.topic for stories in TOPICS for story in stories}


def report(number):
    sections = [section(story) for stories in TOPICS for story in stories[3 * number : 3 * number + 3]]
    text = "😀\n" + "\n".join(sections)
    return {
        "id": f"r{number}",
        "title": f"{2010 + number}年度总结",
        "date": str(2010 + number),
        "text": text,
        "单位": "甲乙"[number % 2],
    }


REPORTS = [report(number) for number in range(8)]
SECTIONS = 8 * 24


@pytest.fixture(scope="session")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    project = Project(folder / "project")
    project.add([write(folder / "reports.jsonl", REPORTS)])
    project.build()
    return project


@pytest.fixture
def project(reports, tmp_path):
    return Project(shutil.copytree(reports.folder, tmp_path / "project"))


def exported(project, selection=None):
    project.export(file := project.folder.parent / "out.jsonl", selection)
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def places(project):
    """Each passage's words → its region."""
    return {
        line["text"][p["start"] : p["end"]]: p["region"]
        for line in exported(project)
        for p in line["passages"]
    }


def holding(*words):
    return [
        text
        for one in REPORTS
        for text in one["text"].split("\n## ")[1:]
        if any(map(text.__contains__, words))
    ]


def test_few_long_documents_become_themes_over_the_years(reports):
    assert reports.count() == Count(SECTIONS, unit="passage", of_documents=8)
    assert reports.count().message() == "192 passages of 8 documents"
    assert reports.count().message().worded("zh") == "8 篇文档中的 192 个段落"
    cells = Counter((region, TOPIC_OF[text.removeprefix("😀\n")]) for text, region in places(reports).items())
    commonest = {region: n for (region, _), n in reversed(cells.most_common())}
    assert sum(commonest.values()) > 0.75 * SECTIONS
    assert reports.timeline(unit=None).counts == (24,) * 8
    assert reports.count(Selection(columns={"单位": "甲"}, since="2012")).documents == 3 * 24
    status = reports.status()
    assert (status.documents, status.last_build.documents, status.last_build.unit) == (8, 8, "passage")


def test_a_search_finds_passages_by_their_own_words(reports):
    texts = {one["id"]: one["text"] for one in REPORTS}
    hits = list(reports.search("医院"))
    assert len(hits) == len(holding("医院", "醫院")) > 3
    assert all(
        "医院" in texts[hit.id][slice(*hit.stretch)] or "醫院" in texts[hit.id][slice(*hit.stretch)]
        for hit in hits
    )
    assert reports.count(Selection("-医院")).documents == SECTIONS - len(hits)
    assert reports.count(Selection("医院 球队")).documents == 0 < reports.count(Selection("球队")).documents
    assert reports.count(Selection("医院 -球队")).documents == len(hits)
    assert [(hit.id, hit.stretch[0]) for hit in reports.search("2013年度总结")] == [("r3", 0)]
    reading = reports.mapped().read(hits[0].place)
    assert (reading.document.text, reading.stretch, reading.region) == (
        texts[hits[0].id],
        hits[0].stretch,
        hits[0].region,
    )
    alike = reports.alike(hits[0].place, 3)
    assert len(alike) == 3 and all(hit.stretch and hit.place != hits[0].place for hit in alike)


def test_an_excluded_passage_is_blanked_in_its_documents_text(project, tmp_path):
    line = exported(project)[0]
    text, start, end = line["text"], line["passages"][3]["start"], line["passages"][3]["end"]
    project.corrections.exclude(f"r0#{start}-{end}")
    assert exported(project)[0]["text"] == text[:start] + "…" + " " * (end - start - 1) + text[end:]
    for name in ("all.jsonl", "all.xlsx"):
        project.export(tmp_path / name)
        assert not any(text[start:end][-30:] in one.text for one in importers.read([tmp_path / name])[0])
        assert project.add([tmp_path / name]).added == 0


def test_an_export_has_a_line_for_each_document_and_can_be_added_again(project, tmp_path):
    lines = exported(project)
    assert [line["text"] for line in lines] == [one["text"] for one in REPORTS]
    for line in lines:
        lengths = Counter()
        for passage in line["passages"]:
            lengths[passage["region"]] += passage["end"] - passage["start"]
            assert passage["region_label"] == project.mapped().region(passage["region"]).label
            assert all(
                phrase in line["text"][passage["start"] : passage["end"]] for phrase in passage["keyphrases"]
            )
        assert lengths[line["region"]] == max(lengths.values()) and line["keyphrases"]
    region = project.mapped().children()[0]
    assert (
        sum(len(line["passages"]) for line in exported(project, Selection(region=region.id))) == region.size
    )
    for name in ("all.jsonl", "all.xlsx", "all.csv"):
        project.export(tmp_path / name)
    for name in ("all.jsonl", "all.xlsx"):
        (again := Project(tmp_path / f"from {name}")).add([tmp_path / name])
        assert [(one.id, one.text, one.columns) for one in again.documents()] == [
            (one["id"], one["text"], {"单位": one["单位"]}) for one in REPORTS
        ]
    with (tmp_path / "all.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.DictReader(stream))
    assert len(rows) == SECTIONS and (rows[30]["document"], rows[30]["单位"], rows[30]["date"]) == (
        "r1",
        "乙",
        "2011",
    )
    assert rows[30]["text"] == REPORTS[1]["text"][int(rows[30]["start"]) : int(rows[30]["end"])]


def test_the_map_grows_and_a_changed_document_keeps_its_other_passages(reports, tmp_path):
    project, file = Project(tmp_path / "project"), tmp_path / "reports.jsonl"
    project.add([write(file, REPORTS[:7])])
    project.build()
    before, added = places(project), section(TOPICS[0][25])
    changed = REPORTS[0] | {
        "text": REPORTS[0]["text"].replace("\n## ", f"\n{added}\n## ", 2).replace(f"\n{added}", "", 1)
    }
    project.add([write(file, [changed, *REPORTS[1:]])])
    assert project.count() == Count(SECTIONS + 1, unmapped=25, unit="passage", of_documents=8)
    assert before.items() < places(project).items()
    assert [note.arguments for note in project.status().unfinished] == [{"documents": 1}] * 2
    project.build()
    after, news = places(project), project.news()
    assert before.items() < after.items() and None not in after.values()
    assert (news.added, news.unit, news.changed, [one.id for one in news.latest]) == (
        24,
        "passage",
        1,
        ["r7"],
    )
    assert not project.status().unfinished


def test_a_reprint_and_a_repeated_passage_count_once(project, tmp_path):
    reprint = REPORTS[2] | {"id": "copy", "date": "2020", "text": "来源：某某网\n" + REPORTS[2]["text"]}
    quoting = {"id": "quote", "date": "2021", "text": f"{section(TOPICS[0][25])}\n{section(TOPICS[1][4])}"}
    project.add([write(tmp_path / "more.jsonl", [reprint, quoting])])
    project.build()
    assert project.count() == Count(SECTIONS + 1, 25, unit="passage", of_documents=9)
    assert {line["id"]: line["duplicate_of"] for line in exported(project) if line["duplicate_of"]} == {
        "copy": "r2"
    }
    project.corrections.exclude(["r2", "r1"])
    assert project.count() == Count(SECTIONS - 48 + 2, unit="passage", of_documents=7)


def test_corrections_of_passages_hold_through_builds_and_can_be_undone(project, tmp_path):
    before, (first, second) = places(project), list(project.search("医院"))[:2]
    words = {
        hit.place: project.mapped().read(hit.place).document.text[slice(*hit.stretch)]
        for hit in (first, second)
    }
    target = next(
        region.id for region in project.mapped().children() if region.id != before[words[first.place]]
    )
    project.corrections.move(first.place, target)
    gone = project.corrections.exclude(second.place)
    assert gone.sentence.startswith("Exclude") and "a passage of" in gone.sentence
    expected = before | {words[first.place]: target}
    del expected[words[second.place]]
    assert places(project) == expected and project.mapped().read(second.place).excluded
    project.build()
    assert places(project) == expected
    assert sum(region.size for region in project.mapped().children()) == SECTIONS - 1
    project.add([write(tmp_path / "later.jsonl", [{"text": words[second.place]}])])
    assert places(project) == expected

    project.build(unit="sentence")
    start, end = second.stretch
    (line,) = (line for line in exported(project) if line["id"] == second.id)
    assert not any(start <= passage["start"] < end for passage in line["passages"])
    project.build(unit="document")
    assert [edit.problem for edit in project.corrections][1] == "other_unit"
    project.build(unit="passage")
    project.corrections.undo(gone.number)
    assert words[second.place] in places(project)


def test_a_search_or_a_source_is_excluded_and_phrases_are_counted_in_passages(project):
    project.corrections.add_phrase("医院")
    assert project.mapped().phrases(["医院"])["医院"].documents == project.count(Selection("医院")).documents
    edit = project.corrections.exclude(Selection(until="2010"))
    assert (edit.documents, edit.unit, project.count().documents) == (1, "document", SECTIONS - 24)
    found = project.count(Selection("医院")).documents
    assert f"{found} passages" in project.corrections.exclude(Selection("医院")).sentence
    assert project.count() == Count(SECTIONS - 24 - found, unit="passage", of_documents=7)


def test_a_map_of_a_selection_has_only_its_passages(project):
    region = max(project.mapped().children(), key=lambda region: region.size)
    wanted = {text for text, id in places(project).items() if id == region.id}
    assert places(project.submap(Selection(region=region.id))).keys() == wanted


def test_a_map_keeps_its_unit_until_it_is_drawn_afresh(citu, sample_file, tmp_path):
    project = Project(tmp_path / "citu-project")
    project.add([sample_file])
    assert "Each dot is a sentence. That was asked for" in citu("build", "--unit", "sentence").stdout
    assert project.build(unit="auto").unit == "sentence"
    assert "Each dot is a sentence. The map keeps its unit" in citu("status").stdout
    assert project.build(fresh=True).unit == "document"
    assert "passages" not in exported(project)[0]
    with pytest.raises(UserError, match="one of auto, document"):
        BuildSettings(unit="word")


def test_a_sentence_that_many_people_wrote_counts_for_each(tmp_path):
    reviews = [
        {"text": f"送餐太慢了。第{n}次点{dish}，味道不错！"}
        for n in range(9)
        for dish in ("红烧肉", "酸菜鱼")
    ]
    (project := Project(tmp_path / "project")).add([write(tmp_path / "reviews.jsonl", reviews)])
    project.build(unit="sentence")
    assert project.count(Selection("送餐太慢")) == Count(18, unit="sentence", of_documents=18)


@pytest.mark.parametrize("is_corrected", [False, True])
def test_a_small_map_that_is_outgrown_is_drawn_afresh_unless_it_was_corrected(
    sample_file, tmp_path, is_corrected
):
    rows = [json.loads(line) for line in sample_file.read_text(encoding="utf-8").splitlines()]
    project, fresh = Project(tmp_path / "project"), []
    for step in (4, 2, 1):
        project.add([write(tmp_path / "growing.jsonl", rows[::step])])
        fresh.append(project.build().made.fresh)
        if is_corrected:
            project.corrections.rename_region(project.mapped().children()[0].id, f"名{step}")
    assert fresh == [True, False, not is_corrected]
