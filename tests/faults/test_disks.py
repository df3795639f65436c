"""Full and read-only disks. The system's cap on a file's size fails writes as a full disk does."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from citu import Project, Selection, UserError, jobs
from citu.exports import FORMATS
from citu.store.database import connect
from tests.faults.accidents import DONE, REFUSED, forks, in_child, stored, view

pytestmark = forks
NOBODY = 65534


def cap(size):
    import resource  # which Windows lacks

    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def with_room(size, work):
    return in_child(lambda: (cap(size), work()))


@pytest.fixture(autouse=True)
def output_in_memory(capsys):
    """The cap would also stop a child from writing to pytest's capture files."""


@pytest.mark.parametrize("command", ["add", "build", "edit", "submap"])
def test_a_full_disk_loses_nothing_and_the_next_command_works(copy, original, batches, command):
    work = {
        "add": lambda project: project.add(batches[1:]),
        "build": lambda project: project.build(seed=1),
        "edit": lambda project: project.corrections.rename_region(1, "新名字"),
        "submap": lambda project: project.submap(Selection(region=0), build=False),
    }[command]
    met = []
    for size in (0, 2**12, 2**15, 40_000, 50_000, 2**16, 2**17, 2**20):
        project = copy()
        met.append(with_room(size, lambda project=project: work(project)))
        if met[-1] == REFUSED:
            assert (stored(project), view(project.atlas())) == (stored(original), view(original.atlas()))
            assert project.status().last_build.number == 2
            work(project)
    assert set(met) == {REFUSED, DONE} and met[2] == REFUSED


def test_a_project_that_could_not_be_started_on_a_full_disk_starts_later(batches, tmp_path):
    project = Project(tmp_path / "new")
    assert with_room(2**13, lambda: project.add(batches[:1])) == REFUSED
    assert project.add(batches[:1]).added == 30


def test_the_command_names_a_full_disk_in_one_line(citu, project, batches):
    result = citu("add", batches[1], "-p", project.folder, preexec_fn=lambda: cap(2**15))
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "disk is full" in result.stderr


@pytest.mark.parametrize("suffix", sorted(set(FORMATS) - {".png"}))  # which needs a font
def test_an_export_to_a_full_disk_leaves_the_old_file(project, tmp_path, suffix):
    (folder := tmp_path / "out").mkdir()
    project.export(target := folder / f"map{suffix}")
    old = target.read_bytes()

    def export():
        with connect(project.folder):  # SQLite's own files are made before the disk fills
            cap(len(old) // 2)
            project.export(target)

    assert in_child(export) == REFUSED
    assert list(folder.iterdir()) == [target] and target.read_bytes() == old


def test_a_read_only_project_is_read_and_a_change_is_refused(original, batches):
    seen, hits = view(original.atlas()), list(original.search("的"))
    with tempfile.TemporaryDirectory() as scratch:  # pytest's own folders are closed to other users
        project = Project(shutil.copytree(original.folder, Path(scratch, "p")))
        more = shutil.copy(batches[1], scratch)
        (project.folder / "citu-job.json").write_text('{"pid": 1, "started": 0, "seeds": []}')
        for path in (Path(scratch), *Path(scratch).rglob("*")):
            path.chmod(0o555)

        def use():
            if os.getuid() == 0:  # who may write anywhere
                os.setuid(NOBODY)
            assert (view(project.atlas()), list(project.search("的"))) == (seen, hits)
            assert len(list(project.corrections)) == 2 and not jobs.latest(project).running
            for change in (
                lambda: project.add([more]),
                project.build,
                lambda: project.corrections.rename_region(1, "名"),
                lambda: project.export(project.folder / "out.csv"),
                lambda: jobs.start(project, []),
            ):
                with pytest.raises(UserError, match="cannot write in"):
                    change()

        assert in_child(use) == DONE
