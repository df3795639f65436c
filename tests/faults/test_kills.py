"""kill -9 before every statement and file operation that changes something."""

import itertools
import shutil

from citu import Project
from citu.build import learning
from tests.faults.accidents import forks, killed_at, rows, stopped_at_each_moment, stored, view

pytestmark = forks


def each_kill(make, work):
    """The project as each kill left it."""
    for moment in itertools.count():
        project = make()
        if not killed_at(moment, lambda project=project: work(project)):
            assert moment > 5
            return
        yield project


def each_state(project, work):
    """As `each_kill`, but the work is done only once. A kill leaves the files as they are while it is stopped."""
    for moment, _ in enumerate(stopped_at_each_moment(lambda: work(project))):
        yield Project(shutil.copytree(project.folder, f"{project.folder} at {moment}"))
    assert moment >= 5


def test_a_killed_first_add_can_be_repeated(batches, tmp_path):
    folders = (tmp_path / str(number) for number in itertools.count())
    for project in each_kill(lambda: Project(next(folders)), lambda project: project.add(batches[1:])):
        assert not project.exists or project.status().documents in (0, 6)
        project.add(batches[1:])
        assert project.status().documents == 6


def test_a_killed_add_stores_a_file_whole_or_not_at_all(copy, original, batches):
    (documents, edits), seen = stored(original), view(original.atlas())
    for project in each_kill(copy, lambda project: project.add(batches[1:])):
        assert project.status().documents in (30, 36)
        assert (stored(project)[0][:30], stored(project)[1], view(project.atlas())) == (
            documents,
            edits,
            seen,
        )
        project.add(batches[1:])
        assert project.status().documents == 36


def test_a_killed_build_leaves_the_last_map_or_the_new_one(copy, batches):
    def with_more():
        (project := copy()).add(batches[1:])
        return project

    whole = with_more()
    kept, maps, met = stored(whole), {2: view(whole.atlas()), 3: view(whole.build())}, set()
    for count, project in enumerate(each_state(with_more(), Project.build)):
        met.add(number := project.status().last_build.number)
        assert (view(project.atlas()), stored(project)) == (maps[number], kept)
        assert project.status().last_build.number == number, "the map had to be repaired"
        assert rows(project, "SELECT count(*) FROM past_places") == [({2: 30, 3: 36}[number],)]
        if count % 10 == 0:
            assert len(project.build().dots()) == 36
            assert (
                len(list(project.folder.glob("citu-builds/*/map.sqlite"))) == 4
            )  # two, and their corrections
    assert met == {2, 3}


def test_a_killed_update_leaves_the_last_map_or_the_new_one(copy, batches, tmp_path, monkeypatch):
    monkeypatch.setattr(learning, "SAMPLES", 0)
    (start := copy()).build(seed=1)
    start.add(batches[1:])
    twin = Project(shutil.copytree(start.folder, tmp_path / "twin"))
    steps = []
    whole = twin.build(progress=lambda step, _: steps.append(step.code))
    assert "learning.folding_in" in steps
    maps = {3: view(start.atlas()), 4: view(whole)}
    for count, project in enumerate(each_state(start, Project.build)):
        assert view(project.atlas()) == maps[project.status().last_build.number]
        if count % 10 == 0:
            project.corrections.exclude(project.atlas().dots()[0].id)
            assert len(project.build().dots()) == 35


def test_a_killed_edit_is_both_listed_and_shown_or_neither(copy, original):
    met = set()
    for project in each_state(copy(), lambda project: project.corrections.rename_region(1, "新名字")):
        met.add(is_shown := project.atlas().region(1).label == "新名字")
        assert len(list(project.corrections)) == 2 + is_shown
        assert project.status().last_build.number == 2 and stored(project)[0] == stored(original)[0]
        project.corrections.rename_region(2, "再改")
        assert [project.atlas().region(id).label for id in (0, 2)] == ["我的区域", "再改"]
    assert met == {False, True}


def test_a_killed_undo_is_done_whole_or_not_at_all(copy):
    for project in each_state(copy(), lambda project: project.corrections.undo(1)):
        assert len(list(project.corrections)) == 1 + (project.atlas().region(0).label == "我的区域")


def test_a_killed_export_leaves_the_old_file_or_the_whole_new_one(project, tmp_path):
    project.export(whole := tmp_path / "whole.csv")
    (target := tmp_path / "out.csv").write_bytes(b"old")
    for _ in each_kill(lambda: project, lambda project: project.export(target)):
        assert target.read_bytes() in (b"old", whole.read_bytes())
