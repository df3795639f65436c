"""Several commands, and readers, in one project at once."""

import os
import signal
import sqlite3
from contextlib import closing

import pytest

from citu import BuildSettings, Project, UserError
from citu.store import database
from tests.faults.accidents import DONE, forks, outcome, start, stopped_at_each_moment, view


@forks
def test_two_first_adds_at_once_both_arrive(batches, tmp_path):
    for number in range(5):
        project = Project(tmp_path / str(number))
        children = [start(lambda file=file, project=project: project.add([file])) for file in batches]
        assert [*map(outcome, children)] == [DONE, DONE] and project.status().documents == 36


@forks
def test_builds_edits_and_an_add_at_once_all_arrive(project, batches):
    works = [lambda: project.build(seed=1), lambda: project.build(seed=2), lambda: project.add(batches[1:])]
    works += [lambda id=id: project.corrections.rename_region(id, f"名{id}") for id in (1, 2)]
    assert [*map(outcome, [*map(start, works)])] == [DONE] * 5
    status = project.status()
    assert (status.documents, status.last_build.number) == (36, 4)
    assert [project.atlas().region(id).label for id in range(3)] == ["我的区域", "名1", "名2"]


@forks
def test_a_second_build_says_that_it_waits(project):
    first = start(
        lambda: project.build(seed=1, progress=lambda _, share: share or os.kill(os.getpid(), signal.SIGSTOP))
    )
    os.waitpid(first, os.WUNTRACED)
    steps = []
    try:
        project.build(seed=1, progress=lambda step, _: (steps.append(step), os.kill(first, signal.SIGKILL)))
    finally:
        os.kill(first, signal.SIGKILL)
        outcome(first)
    assert steps[0] == "Waiting for another build" and project.status().last_build.number == 3


def test_a_writer_that_never_ends_is_named_and_readers_go_on(project, batches, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    with closing(sqlite3.connect(project.folder / "citu.sqlite")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert len(project.atlas().dots()) == 30
        with pytest.raises(UserError, match="Another citu command"):
            project.add(batches[1:])


@forks
def test_at_every_moment_of_a_swap_a_reader_sees_one_whole_map(copy):
    fresh, project = BuildSettings(regions=4, fresh=True), copy()
    maps = [view(project.atlas()), view(copy().build(fresh))]
    met = [maps.index(view(project.atlas())) for _ in stopped_at_each_moment(lambda: project.build(fresh))]
    assert met == sorted(met) and set(met) == {0, 1}


def test_an_atlas_outlasts_builds_and_edits_and_then_its_files_go(project):
    atlas = project.atlas()
    seen, id = view(atlas), atlas.dots()[0].id
    similar, folder = atlas.alike(id, 3), project.folder / "citu-builds" / atlas.build
    for seed in range(3):
        project.corrections.rename_region(1, f"名{seed}")
        project.build(BuildSettings(regions=4, seed=seed, fresh=True))
    assert (view(atlas), atlas.alike(id, 3)) == (seen, similar) and similar
    del atlas
    project.build()
    assert not folder.exists()
