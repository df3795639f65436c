"""What can be recomputed is rebuilt. The database cannot be, so it is refused and left alone."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from citu import MapLostError, Project, Selection, UserError
from citu.atlas.text import index
from citu.build import embeddings
from citu.store import database, inspections
from tests.browser.servers import app
from tests.citu.test_serving import ask
from tests.faults.accidents import contents, overwrite, stored, view

PAGE = 4096


def flip(file):
    data = file.read_bytes()
    overwrite(file, at := len(data) - 5, bytes([data[at] ^ 1]))


HARM = {
    "deleted": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "halved": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "overwritten": lambda file: file.write_bytes(b"damaged " * 999),
    "one bit": flip,
}


def layout(atlas):
    regions = [(region.id, region.size, region.colour, region.outline) for region in atlas.regions]
    return regions, atlas.region(0).label, atlas.dots()


def run(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def test_a_moved_project_opens_and_its_copy_is_independent(project, original, batches, tmp_path):
    before = contents(original.folder)
    moved = Project(
        project.folder.rename(tmp_path / ("别处 #1 100%" if os.name == "nt" else "别处 #1 100% ?"))
    )
    assert view(moved.atlas()) == view(original.atlas())
    moved.add(batches)
    moved.corrections.undo(1)
    assert len(moved.build().dots()) == 36 and contents(original.folder) == before


@pytest.mark.parametrize("harm", HARM)
@pytest.mark.parametrize("name", ["map.sqlite", "vectors.npy", "seal.txt"])
def test_a_damaged_build_comes_back_with_its_layout_and_edits(project, original, name, harm):
    HARM[harm](project.folder / "citu-builds" / project.status().last_build.folder / name)
    assert layout(project.atlas()) == layout(original.atlas())
    assert project.status().last_build.number == 3 and stored(project) == stored(original)


@pytest.mark.parametrize("harm", HARM)
def test_a_damaged_corrected_copy_is_made_again_without_a_build(project, original, harm):
    HARM[harm](project.folder / "citu-builds" / project.status().last_build.corrected / "map.sqlite")
    assert view(Project(project.folder, rebuilds=False).atlas()) == view(original.atlas())
    assert project.status().last_build.number == 2


def test_a_lost_map_is_never_built_in_silence(project, citu, tmp_path):
    shutil.rmtree(project.folder / "citu-builds")
    with pytest.raises(MapLostError):
        Project(project.folder, rebuilds=False).atlas()
    assert "damaged or gone" in citu("status", "-p", project.folder).stdout
    assert project.status().last_build.number == 2
    said = citu("export", tmp_path / "out.csv", "-p", project.folder).stderr
    assert "Ctrl-C cancels" in said and "Drawing the map" in said
    assert project.status().unfinished == ()


@pytest.mark.parametrize(
    "command",
    [
        lambda project, _: list(project.search("的")),
        lambda project, _: project.alike(stored(project)[0][0][0]),
        lambda project, _: project.facets(),
        lambda project, _: project.timeline(),
        lambda project, _: project.news() is None,
        lambda project, _: project.corrections.rename_region(1, "名"),
        lambda project, _: project.corrections.undo(2) is None,
        lambda project, _: project.submap(Selection(region=0), build=False),
        lambda project, folder: project.export(folder / "out.html"),
        lambda project, _: project.build(),
    ],
)
def test_any_command_gets_over_the_loss_of_all_builds(project, tmp_path, command):
    shutil.rmtree(project.folder / "citu-builds")
    assert command(project, tmp_path)
    assert project.status().last_build.number == 3 and project.atlas().region(0).label == "我的区域"


def test_a_damaged_earlier_build_only_ends_the_news(project):
    for file in project.folder.glob("citu-builds/*/map.sqlite"):
        if file.parent.name not in repr(project.status().last_build):
            HARM["overwritten"](file)
    assert project.news() is None and project.status().last_build.number == 2


def test_search_is_right_whichever_page_of_its_index_is_damaged(copy, original, monkeypatch):
    monkeypatch.setattr(index, "HELD_BLOCKS", 0)
    expected = {word: [hit.id for hit in original.search(word)] for word in ("的", "澜川")}
    index.extend((indexed := copy()).folder)
    whole = (indexed.folder / "citu-builds" / index.FILE_NAME).read_bytes()
    for at in range(0, len(whole), PAGE):
        file = (project := copy()).folder / "citu-builds" / index.FILE_NAME
        file.write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
        for word, ids in expected.items():
            assert [hit.id for hit in project.search(word)] == ids and ids
            index.extend(project.folder)
        assert project.status().documents == 30


@pytest.mark.parametrize("harm", ["deleted", "emptied", "halved", "overwritten"])
def test_a_damaged_cache_of_embeddings_is_filled_again(tmp_path, monkeypatch, harm):
    class Model:
        def encode(self, texts, **_):
            return np.array([[len(text)] * 300 for text in texts], float)

    monkeypatch.setattr(embeddings, "_load", lambda _: Model())
    arguments = ["字" * size for size in range(1, 40)], "model", tmp_path / "cache", lambda _: None
    embeddings.embed(*arguments)
    HARM[harm](tmp_path / "cache")
    assert embeddings.embed(*arguments).tolist() == [[size] * 300 for size in range(1, 40)]


def newer_and_killed(file):
    """The newer format is only in the log, which SQLite would fold into the file on closing."""
    script = (
        "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute(sys.argv[2]); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", script, file, "PRAGMA user_version = 99"], check=True)
    assert file.with_name("citu.sqlite-wal").stat().st_size


REFUSALS = {
    **{name: (HARM[name], "damaged") for name in ("emptied", "halved", "overwritten")},
    "schema": (lambda file: overwrite(file, 100, b"\xff" * 1000), "damaged"),
    "page": (
        lambda file: overwrite(file, file.stat().st_size // PAGE // 2 * PAGE, b"\xff" * PAGE),
        "damaged",
    ),
    "table": (lambda file: run(file, "DROP TABLE edits"), "damaged"),
    "foreign": (lambda file: (file.unlink(), run(file, "CREATE TABLE mine (a)")), "not a citu project"),
    "blank": (lambda file: (file.unlink(), run(file, "VACUUM")), "not a citu project"),
    "newer": (lambda file: run(file, "PRAGMA user_version = 99"), "newer citu"),
    "newer in the log": (newer_and_killed, "newer citu"),
    "view": (lambda file: run(file, "DROP TABLE draws; CREATE VIEW draws AS SELECT 1 build"), "did not make"),
    "trigger": (
        lambda file: run(file, "CREATE TRIGGER t AFTER INSERT ON edits BEGIN DELETE FROM documents; END"),
        "did not make",
    ),
}


@pytest.mark.parametrize("kind", REFUSALS)
def test_a_database_that_is_damaged_or_not_ours_is_refused_untouched(project, batches, tmp_path, kind):
    def files():
        return {file: data for file, data in contents(project.folder).items() if "-shm" not in file.name}

    harm, words = REFUSALS[kind]
    harm(project.folder / "citu.sqlite")
    before = files()
    for command in (
        project.status,
        project.atlas,
        project.build,
        project.update,
        lambda: project.add(batches),
        lambda: list(project.search("的")),
        lambda: project.corrections.ban_phrase("澜川"),
        lambda: project.export(tmp_path / "out.csv"),
    ):
        with pytest.raises(UserError, match=words):
            command()
    assert files() == before


def test_a_large_database_is_checked_whole_before_it_is_added_to_or_built(project, batches, monkeypatch):
    monkeypatch.setattr(database, "ALWAYS_CHECKED_BYTES", 0)
    REFUSALS["page"][0](project.folder / "citu.sqlite")
    before = contents(project.folder)
    for command in (lambda: project.add(batches[1:]), project.build, project.update):
        with pytest.raises(UserError, match="damaged"):
            command()
    assert contents(project.folder) == before


def test_a_large_database_is_checked_whole_again_only_after_others_wrote_to_it_or_after_a_week(
    project, batches, monkeypatch
):
    monkeypatch.setattr(database, "ALWAYS_CHECKED_BYTES", 0)
    file = project.folder / "citu.sqlite"
    with database.connect(project.folder, thorough=True):
        assert (inspected := inspections.passed(file))
    project.add(batches[1:])
    assert inspections.passed(file) == inspected
    with monkeypatch.context() as later:
        later.setattr(inspections, "VALID_SECONDS", 0)
        assert inspections.passed(file) is None
    REFUSALS["page"][0](file)
    with pytest.raises(UserError, match="damaged"):
        project.build()


def test_the_command_and_the_app_name_a_damaged_database(citu, project):
    HARM["halved"](project.folder / "citu.sqlite")
    result = citu("status", "-p", project.folder)
    assert result.returncode == 1 and result.stderr.count("\n") == 1 and "is damaged" in result.stderr
    with app(project.folder) as address:
        status, body = ask(address, "/citu/api/state")
    assert status == 400 and "is damaged" in json.loads(body)["error"]
