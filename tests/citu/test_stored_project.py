"""Projects as released versions stored them. Their maps come back from the database alone."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from citu import Project
from citu.store.migrations import FORMAT_VERSION
from tests.stored.make import shown, table

STORED = Path(__file__).parents[1] / "stored"


@pytest.fixture(params=range(1, FORMAT_VERSION))
def stored(request, tmp_path):
    file = STORED / f"format-{request.param}"
    with closing(sqlite3.connect(tmp_path / "citu.sqlite")) as database:
        database.executescript(file.with_suffix(".sql").read_text(encoding="utf-8"))
    return Project(tmp_path), json.loads(file.with_suffix(".json").read_bytes())


def test_it_opens_as_it_was_left(stored):
    project, expected = stored
    assert shown(project) == expected
    assert project.atlas().region(0).label == "我的区域"


def test_it_exports_all_but_the_excluded_document(stored, tmp_path):
    project, expected = stored
    project.export(tmp_path / "out.jsonl")
    rows = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert len(rows) == expected["counts"][0] - 1
    assert {row["id"] for row in rows} >= expected["places"].keys()
    assert all(row["text"] and row["keyphrases"] for row in rows)


def test_it_knows_its_file_again_and_grows_with_its_regions(stored):
    project, expected = stored
    report = project.upload("文章.jsonl", table())
    assert (report.added, report.changed) == (0, 0)
    assert (
        project.upload("新.txt", "澜川市的海上风电项目今天并网，储能电站同时投入运行。".encode()).added == 1
    )
    atlas = project.build()
    assert [region.id for region in atlas.children()] == [region[0] for region in expected["regions"]]
    regions = {dot.id: dot.region for dot in atlas.dots()}
    assert len(regions) == len(expected["places"]) + 1
    assert all(regions[id] == place[0] for id, place in expected["places"].items())
    project.corrections.undo(1)
    assert project.atlas().region(0).label != "我的区域"
