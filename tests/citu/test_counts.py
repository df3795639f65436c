"""Every reader of a map counts alike: each text once, and its reprints as an addition."""

import json
import shutil
from collections import Counter
from dataclasses import replace

import pytest

from citu import Project, Selection, sample
from citu.atlas.axes import ByColumn, ByPeriod, ByRegion, BySource
from citu.model.views import Count
from citu.store.database import connect

SELECTIONS = [
    Selection(),
    Selection("的"),
    Selection("比赛"),
    Selection(sources=["digest.jsonl"]),
    Selection(since="2024-03"),
    Selection("的", columns={"keywords": "甲"}),
]


def rows():
    for number, story in enumerate(sample.articles()):
        row = {"id": f"a{number}", "title": story.title, "text": story.text, "版面": f"第{number % 3}版"}
        yield row | {"date": f"2024-0{1 + number % 4}-10", "keywords": ["甲", "乙", "丙"][number % 4 :]}


def add(project, name, rows):
    project.upload(name, "\n".join(map(json.dumps, rows)).encode())


def reprints(prefix, date):
    return [row | {"id": prefix + row["id"], "date": date, "版面": "转载"} for row in list(rows())[::5]]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("counts"))
    add(project, "paper.jsonl", rows())
    add(project, "digest.jsonl", reprints("r", "2024-06-01"))
    project.build()
    return project


def test_reprints_are_an_addition(project, citu, tmp_path):
    assert project.count() == Count(208, 42)
    assert project.count(Selection(sources=["digest.jsonl"])) == Count(42, 0)
    assert project.count(Selection(since="2024-06")) == Count(0, 42)
    assert all(project.results(Selection("的")).counts[r.id] <= r.size for r in project.atlas().regions)
    for command in (["status"], ["search", "--since", "2024"], ["export", tmp_path / "out.csv"]):
        result = citu(*command, "-p", project.folder)
        assert "208 documents and 42 reprints" in result.stdout + result.stderr


@pytest.mark.parametrize("selection", SELECTIONS)
def test_the_list_the_tree_the_timeline_and_the_export_agree(project, selection, tmp_path):
    count, found, timeline = project.count(selection), project.results(selection), project.timeline(selection)
    assert count.documents and count == found.total == found.here == timeline.count
    assert count == project.export(tmp_path / "out.jsonl", selection).count
    assert len(list(project.search(selection))) == count.documents + count.reprints
    assert (
        sum(timeline.counts) == sum(found.counts[r.id] for r in project.atlas().children()) == count.documents
    )
    assert project.compare(selection, Selection(until="1999")).before == count.documents
    for series in timeline.regions[:2]:
        for period, bar in zip(timeline.periods, series.counts, strict=True):
            clicked = replace(selection, since=period, until=period, region=series.region)
            assert project.results(clicked).here.documents == bar


@pytest.mark.parametrize("selection", SELECTIONS[:3])
def test_a_cell_of_any_table_has_the_count_that_selecting_it_gives(project, selection):
    atlas = project.atlas()
    axes = ByColumn("keywords"), BySource(), ByPeriod("month"), ByRegion(atlas.tree.children(None))
    table = atlas.select(selection).count_by(*axes)
    assert len(table) > 5
    for (keyword, source, month, region), count in table.items():
        cell = Selection(selection.query, [source], month, month, {"keywords": keyword}, region)
        assert atlas.select(cell).count.documents == count


def test_a_document_counts_for_each_of_its_values_and_in_any_period(project):
    selected = project.atlas().select()
    assert selected.count_by(ByColumn("keywords")) == Counter((k,) for row in rows() for k in row["keywords"])
    assert dict(project.facets().columns["版面"].values) == {
        "第0版": 70,
        "第1版": 69,
        "第2版": 69,
        "转载": 42,
    }
    weeks = {("2024-W02",): 52, ("2024-W06",): 52, ("2024-W10",): 52, ("2024-W15",): 52}
    assert selected.count_by(ByPeriod("week")) == weeks
    assert selected.count_by(ByPeriod("day"))["2024-03-10",] == 52
    assert selected.count_by(ByColumn("none such")) == {}


@pytest.mark.parametrize("date", ["2025-01-01", "2001-01-01"])
def test_an_update_of_reprints_alone_brings_no_new_documents(project, tmp_path, date):
    project = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    add(project, "more.jsonl", reprints("m", date))
    assert project.count() == Count(250, 42, 42)
    assert [note.code for note in project.status().unfinished] == ["map.unmapped"]
    project.build()
    news = project.news()
    assert (news.added, news.reprints, news.latest) == (0, 42, ())
    assert project.arrivals().count == Count(0, 42)
    assert project.status().unfinished == ()


def test_a_new_document_is_missed_on_the_map_also_when_another_has_gone(project, tmp_path):
    project = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    with connect(
        project.folder
    ) as database:  # as when a crawl finds that it took an error page for an article
        database.execute("DELETE FROM documents WHERE id = 'a1'")
    add(project, "more.jsonl", [{"text": "比赛推迟了。"}])
    assert [note.code for note in project.status().unfinished] == ["map.unmapped", "map.changed"]


def test_excluding_a_selection_takes_what_it_lists_and_names_the_reprints_apart(project, tmp_path):
    project = Project(shutil.copytree(project.folder, tmp_path / "copy"))
    add(project, "late.jsonl", [{"id": "late", "text": "比赛推迟了。", "source": "paper.jsonl"}])
    selection = Selection("比赛", ["paper.jsonl"])
    listed = {hit.id for hit in project.search(selection)}
    copies = {f"r{id}" for id in listed} & {row["id"] for row in reprints("r", None)}
    before = {hit.id for hit in project.search("")}
    edit = project.corrections.exclude(selection)
    assert "late" in listed and before - {hit.id for hit in project.search("")} == listed | copies
    assert str(edit) == f"Exclude {len(listed)} documents and {len(copies)} reprints"
    assert [project.atlas().read(id).excluded for id in ("late", min(listed), min(before - listed))] == [
        1,
        1,
        0,
    ]
