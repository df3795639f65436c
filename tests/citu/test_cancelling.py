"""Long work tells how far it is. Cancelled at any report, it leaves things as they were."""

import shutil
from itertools import count

import pytest

from citu import Home, Project, Selection
from citu.atlas.text import scanning
from citu.store import watching


class Cancelled(Exception):
    pass


@pytest.fixture
def project(sample_project, tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "INTERVAL_SECONDS", 0)
    return Project(shutil.copytree(sample_project.folder, tmp_path / "project"))


def each_cancelling(work):
    """Cancel the work at ever later reports, and pause after each. The last run is whole."""
    for power in count():
        reports = count(1)

        def progress(_, share, reports=reports, last=4**power):
            assert 0 <= share <= 1
            if next(reports) >= last:
                raise Cancelled

        try:
            work(progress)
        except Cancelled:
            yield
        else:
            assert power
            return


def watched(work):
    def run(progress):
        with watching.watched(progress):
            work()

    return run


def shown(project):
    return project.count(), project.mapped().regions, list(project.corrections), list(project.sources)


@pytest.mark.parametrize("suffix", [".xlsx", ".html", ".jsonl"])
def test_a_cancelled_export_leaves_the_old_file_and_no_other(project, tmp_path, suffix):
    (folder := tmp_path / "out").mkdir()
    (file := folder / f"old{suffix}").write_bytes(b"old")
    for _ in each_cancelling(lambda progress: project.export(file, progress=progress)):
        assert [(one, one.read_bytes()) for one in folder.iterdir()] == [(file, b"old")]
    assert file.stat().st_size > 10_000


def test_a_cancelled_backup_leaves_no_file(project, tmp_path):
    (folder := tmp_path / "out").mkdir()
    home = Home(tmp_path / "home")
    for _ in each_cancelling(watched(lambda: home.back_up(project, folder / "a.citu"))):
        assert not list(folder.iterdir())
    assert home.restore(folder / "a.citu").count() == project.count()


def test_a_cancelled_correction_is_not_made(project):
    before, builds = shown(project), set(project.folder.glob("citu-builds/*/*"))
    region = project.mapped().children()[0]
    for _ in each_cancelling(watched(lambda: project.corrections.exclude(Selection(region=region.id)))):
        assert shown(project) == before and set(project.folder.glob("citu-builds/*/*")) == builds
    assert project.count().documents == before[0].documents - region.size


def test_a_cancelled_removal_of_a_source_is_taken_back(project):
    project.upload("多余.txt", "这是一份多余的通知。".encode())
    before = shown(project)
    for _ in each_cancelling(watched(lambda: project.sources.remove("多余.txt"))):
        assert shown(project) == before
    assert project.count().documents == before[0].documents - 1


def test_indexing_that_is_cancelled_is_taken_up_and_searches_stay_whole(project, monkeypatch):
    monkeypatch.setattr(scanning, "BLOCK_CHARACTERS", 2000)
    texts = {one.id: one.full_text for one in project.documents()}
    words = iter("的了在和是年中有为一")
    for _ in each_cancelling(project.prepare_search):
        word = next(words)
        assert [hit.id for hit in project.search(word)] == [id for id, text in texts.items() if word in text]
