"""Projects as released versions stored them. Their maps come back from the database alone."""

import gc
import itertools
import json
import os
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from citu import Project, UserError
from citu.experiment import Experiment
from citu.store.migrations import FORMAT_VERSION
from tests.faults.accidents import DONE, contents, forks, in_child, killed_at, rows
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
    lines = [json.loads(line) for line in (tmp_path / "out.jsonl").read_bytes().splitlines()]
    assert len(lines) == expected["counts"][0] - 1
    assert {row["id"] for row in lines} >= expected["places"].keys()
    assert all(row["text"] and row["keyphrases"] for row in lines)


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


@pytest.fixture
def released():
    """A whole folder of format 1, with its map, a verdict, a stop word and a removed source."""
    with TemporaryDirectory() as scratch:  # pytest's own folders are closed to other users
        shutil.unpack_archive(STORED / "format-1.zip", folder := Path(scratch, "p"))
        yield Project(folder, rebuilds=False)
        gc.collect()  # Windows deletes no seal that an atlas still holds


def assert_whole(project, target):
    assert shown(project) == json.loads((project.folder / "shown.json").read_bytes())
    assert Experiment(project).results().judged == 1
    assert project.settings().stop_words == ["项目"]
    assert "我的区域" in [region.label for region in project.atlas().children()]
    project.export(target)
    assert "蓝鲸" not in target.read_text(encoding="utf-8")


def test_a_released_project_opens_whole_without_a_build_and_builds_on(released, tmp_path):
    before = rows(released, "SELECT number, folder FROM builds")
    assert_whole(released, tmp_path / "out.html")
    assert rows(released, "SELECT number, folder FROM builds") == before
    assert rows(released, "PRAGMA user_version") == [(FORMAT_VERSION,)]
    places = {dot.id: dot.region for dot in released.atlas().dots()}
    assert {dot.id: dot.region for dot in released.build().dots()}.items() >= places.items()


@forks
def test_a_read_only_one_is_read_and_left_as_it_is(released, tmp_path):
    assert_whole(
        Project(shutil.copytree(released.folder, tmp_path / "loads the modules")), tmp_path / "out.html"
    )
    before, out = contents(released.folder), released.folder.parent
    for path in (released.folder, *released.folder.rglob("*")):
        path.chmod(0o555)
    out.chmod(0o777)

    def read():
        if os.getuid() == 0:  # who may write anywhere
            os.setuid(65534)
        tempfile.tempdir = str(out)
        assert_whole(released, out / "out.html")
        with pytest.raises(UserError, match="cannot write in"):
            released.upload("新.txt", "一篇新的文章。".encode())

    assert in_child(read) == DONE and contents(released.folder) == before


@forks
def test_a_kill_at_any_moment_of_the_migration_leaves_one_whole_format(released, tmp_path):
    for moment in itertools.count():
        project = Project(shutil.copytree(released.folder, tmp_path / str(moment)), rebuilds=False)
        if not killed_at(moment, project.status):
            break
        assert rows(project, "PRAGMA user_version") in ([(1,)], [(FORMAT_VERSION,)])
        assert shown(project) == json.loads((project.folder / "shown.json").read_bytes())
    assert moment > 3
