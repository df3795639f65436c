import itertools
import shutil

import pytest

from citu import BuildSettings, Project


@pytest.fixture(scope="session")
def batches(sample_file, tmp_path_factory):
    """Two files, of 30 and of 6 articles."""
    folder, lines = tmp_path_factory.mktemp("batches"), sample_file.read_bytes().splitlines(keepends=True)
    (folder / "first.jsonl").write_bytes(b"".join(lines[::7]))
    (folder / "second.jsonl").write_bytes(b"".join(lines[3::35]))
    return folder / "first.jsonl", folder / "second.jsonl"


@pytest.fixture(scope="session")
def original(batches, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("original"))
    project.add(batches[:1])
    project.build(BuildSettings(regions=3, seed=1))
    atlas = project.build(seed=0)
    project.corrections.rename_region(0, "我的区域")
    project.corrections.move(atlas.entries(1)[-1].id, 2)
    return project


@pytest.fixture
def copy(original, tmp_path):
    """Each call gives a new copy of a small project with two builds and two edits."""
    numbers = itertools.count()
    return lambda: Project(shutil.copytree(original.folder, tmp_path / f"副本 {next(numbers)}"))


@pytest.fixture
def project(copy):
    return copy()
