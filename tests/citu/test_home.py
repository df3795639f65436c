"""The list of projects, their backups, and the home screen's server."""

import io
import json
import random
import shutil
import sqlite3
import threading
import zipfile
from contextlib import closing

import pytest
from filelock import FileLock

from citu import Home, Project, Selection, UserError
from citu.store import locks, trust
from tests.browser.servers import lines_of, next_address, serving
from tests.citu.test_serving import ask
from tests.citu.test_sources import PLAIN, table


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CITU_HOME", str(tmp_path / "own"))
    monkeypatch.setenv("CITU_PROJECTS", str(tmp_path / "projects"))
    return Home()


@pytest.fixture
def built(sample_project, tmp_path):
    return Project(shutil.copytree(sample_project.folder, tmp_path / "样本"))


def names(home):
    return sorted((listed.name, listed.is_missing) for listed in home)


@pytest.mark.parametrize(
    ("name", "folder"),
    [
        ("热线 2024", "热线 2024"),
        ("a/b:c?", "a_b_c_"),
        ("../上", "_上"),
        ("CON", "_CON"),
        ("nul.txt", "_nul.txt"),
        ("..", "_"),
    ],
)
def test_any_name_is_kept_and_gets_a_folder_that_windows_takes(home, name, folder):
    project = home.create(name)
    assert (project.name, project.folder) == (name, home.folder / folder)


def test_names_are_not_empty_nor_used_twice_and_folders_differ_in_more_than_case(home):
    home.create("Plan")
    assert home.create("plan").folder.name == "plan (2)"
    for name in (" \n", "长" * 61, " Plan "):
        with pytest.raises(UserError):
            home.create(name)
    with pytest.raises(UserError, match="already"):
        home.rename(home.folder / "Plan", "plan")


def test_projects_of_the_command_line_are_listed_and_a_moved_one_is_shown_as_such(home, citu, tmp_path):
    (tmp_path / "a.csv").write_bytes(table(PLAIN[:3]))
    citu("add", "a.csv")
    citu("add", "a.csv", "-p", "别处")
    home.rename(tmp_path / "别处", "改过名")
    (tmp_path / "别处").rename(tmp_path / "搬走")
    assert names(home) == [("citu-project", False), ("改过名", True)]
    home.forget(tmp_path / "别处")
    assert home.open(tmp_path / "搬走").name == "改过名"
    assert names(home) == [("citu-project", False), ("改过名", False)]


def test_deleting_takes_only_citu_s_files_and_waits_for_no_job(home, built):
    built.upload("a.csv", table(PLAIN[:3]))
    built.prepare_search()
    part = built.submap(Selection("电池"), build=False)
    own = [
        built.folder / "citu-notes.txt",
        built.folder / "citu-builds" / "图.png",
        part.folder / "报告.docx",
    ]
    for file in own:
        file.touch()
    with FileLock(part.folder / locks.JOB), pytest.raises(UserError, match="already being"):
        home.delete(built)
    assert built.atlas()
    home.delete(built)
    assert {file for file in built.folder.rglob("*") if file.is_file()} == set(own)
    home.delete(empty := home.create("空"))
    assert not empty.folder.exists() and names(home) == []


def test_a_backup_restores_as_a_new_project_with_its_map_uploads_and_maps_of_selections(
    home, built, tmp_path
):
    built.corrections.rename_region(built.atlas().children()[0].id, "我的区域")
    built.submap(Selection("电池"), build=False)
    built.upload("a.csv", table([("新", "新的一篇文章。")]))
    (built.folder / "私人.txt").touch()
    home.open(built.folder)
    backup = home.back_up(built, tmp_path)
    assert home.back_up(built, tmp_path) != backup
    with zipfile.ZipFile(backup) as archive:
        assert not [name for name in archive.namelist() if "私人" in name or name.endswith((".lock", ".log"))]
    restored = Project(home.restore(backup).folder, rebuilds=False)
    assert (restored.name, home.restore(backup).name) == ("样本 (2)", "样本 (3)")
    assert restored.atlas().regions == built.atlas().regions
    assert list(restored.documents()) == list(built.documents())
    assert restored.submaps()[0].count() == built.submaps()[0].count()
    assert restored.sources.reread("a.csv").unchanged == 1
    assert not (trust.home() / "vouched").exists()


def test_a_backup_is_whole_while_the_project_is_changed(home, built, tmp_path):
    def correct():
        for number in range(8):
            built.corrections.rename_region(built.atlas().children()[0].id, f"第{number}次")

    writer = threading.Thread(target=correct)
    writer.start()
    backups = [home.back_up(built, tmp_path) for _ in range(4)]
    writer.join()
    for backup in backups:
        restored = Project(home.restore(backup).folder, rebuilds=False)
        made = [correction.words[0] for correction in restored.corrections]
        assert not made or restored.atlas().children()[0].label == made[-1]


def test_no_foreign_damaged_or_hostile_file_is_restored_and_nothing_is_left_of_it(home, tmp_path):
    project = home.create("原件")
    project.upload("a.csv", table(PLAIN[:3]))
    whole = home.back_up(project, tmp_path / "whole.citu").read_bytes()
    database = (project.folder / "citu.sqlite").read_bytes()

    def packed(members):
        with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return data.getvalue()

    def altered(statement):
        (file := tmp_path / "altered").write_bytes(database)
        with closing(sqlite3.connect(file)) as connection:
            connection.execute(statement)
        return packed({"citu.sqlite": file.read_bytes()})

    strays = [
        "../out",
        "citu-maps/../../out",
        "/out",
        "C:out",
        "..\\out",
        ".streamlit/config.toml",
        "citu.sqlite-journal",
    ]
    files = {
        "not a backup": [
            *(b"", database, packed({"citu-name.txt": "甲"}), packed({"citu.sqlite": bytes(50_000_000)})),
            *(packed({"citu.sqlite": database, stray: "x"}) for stray in strays),
        ],
        "damaged": [
            *(whole[:-40], whole[:300] + bytes(50) + whole[350:], packed({"citu.sqlite": "text"})),
            packed({"citu.sqlite": database, "citu-maps/1-a/citu.sqlite": database[:5000]}),
            altered("CREATE TRIGGER t AFTER INSERT ON edits BEGIN DELETE FROM documents; END"),
        ],
        "newer citu": [altered("PRAGMA user_version = 99")],
    }
    (file := tmp_path / "given").touch()
    before = set(tmp_path.rglob("*"))
    for cause, contents in files.items():
        for content in contents:
            file.write_bytes(content)
            with pytest.raises(UserError, match=cause):
                home.restore(file)
    assert set(tmp_path.rglob("*")) == before

    chance = random.Random(0)
    for _ in range(100):  # the ZIP's own tables lie at its end
        at = len(whole) - chance.randrange(1, 260)
        file.write_bytes(whole[:at] + chance.randbytes(1) + whole[at + 1 :])
        try:
            assert home.restore(file).status().documents == 3
        except UserError as error:
            assert error.message.code.startswith("home.")


def test_the_home_screen_s_routes_need_the_cookie_and_keep_projects_apart(home):
    def order(name, /, **arguments):
        status, body = ask(address, f"/citu/home/{name}", body=json.dumps(arguments))
        return json.loads(body) if status == 200 else status

    def state(id):
        return json.loads(ask(address, f"/citu/projects/{id}/api/state")[1])

    with serving(["citu", "home", "--no-browser", "--port", 0]) as address:
        first, second = order("create", name="甲"), order("create", name="乙")
        ask(address, f"/citu/projects/{second}/api/upload?name=a.csv", body=table(PLAIN[:3]))
        assert [(state(id)["name"], state(id)["documents"]) for id in (first, second)] == [
            ("甲", 0),
            ("乙", 3),
        ]
        for path in (
            "home/projects",
            "home/quit",
            "home/restore",
            "home/backup",
            f"projects/{first}/api/sources",
        ):
            for headers in ({"Cookie": ""}, {"Origin": "http://example.com"}):
                assert ask(address, f"/citu/{path}", headers, "{}")[0] == 403
        order("delete", id=first)
        assert order("create", name="甲") != first
        assert "moved or deleted" in state(first)["error"]


def test_a_second_start_leads_to_the_first_which_can_be_quit(home, citu, tmp_path):
    with lines_of(["citu", "home", "--no-browser", "--port", 0], cwd=tmp_path) as lines:
        address = next_address(lines)
        assert address in citu("home", "--no-browser", timeout=60).stdout
        assert ask(address, "/citu/home/quit", body="{}")[0] == 200
        assert lines.read() == ""
    assert not (trust.home() / "home.html").exists()


def test_the_app_of_one_project_leads_home_and_can_be_quit_there(home, built):
    with lines_of(["citu", "open", "--no-browser", "--port", 0, "-p", built.folder]) as lines:
        address = next_address(lines)
        (listed,) = json.loads(ask(address, "/citu/home/projects")[1])["projects"]
        assert ask(address, f"/citu/projects/{listed['id']}/api/state") == ask(address, "/citu/api/state")
        assert ask(address, "/citu/home/quit", body="{}")[0] == 200
        lines.read()  # until the process has ended
