"""What differs between Linux, macOS and Windows. Most of it can fail only on Windows."""

import ast
import configparser
import mimetypes
import os
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest

from citu import Project, UserError, children, submaps
from citu.cli import shortcut
from citu.importers.storing.known_files import KnownFile
from citu.jobs import record
from citu.store.database import connect
from citu.store.project_files import MAPS
from citu.store.replacing import is_reserved
from citu.ui.pages import web_files

on_windows = pytest.mark.only_on("windows", reason="it calls on Windows itself")


@pytest.fixture
def child(tmp_path, monkeypatch):
    """Run these lines as a crawl is run, and give its log."""

    def run(*lines):
        start = "from citu import children", "children.read_order()", "children.end_with_parent()"
        (tmp_path / "work.py").write_text("\n".join([*start, *lines]), encoding="utf-8")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        process, _ = children.launch("work", {}, tmp_path / "log")
        try:
            process.wait(60)
        finally:
            children.hang_up(process)
        return (tmp_path / "log").read_text(encoding="utf-8").strip()

    return run


def test_what_a_child_starts_does_not_get_its_parents_pipe(child):
    reader = "import numpy, sys; print(len(sys.stdin.read()))"
    lines = "children.report_started()", f"subprocess.run([sys.executable, '-c', {reader!r}])"
    assert child("import subprocess, sys", *lines) == "0"


def test_a_cleared_log_holds_only_what_came_after(child, tmp_path):
    (tmp_path / "log").write_bytes(b"old\n" * 10)
    assert child("children.clear_log()", "raise SystemExit('出错😀')") == "出错😀"


@on_windows
def test_a_child_opens_no_console_window(child):
    assert child("import ctypes", "raise SystemExit(str(ctypes.windll.kernel32.GetConsoleWindow()))") == "0"


@on_windows
@pytest.mark.parametrize(
    "module", ["extraction.text.suffix_index", "somap", "crawler.fetching.rendering.browser"]
)
def test_each_library_finds_the_cpp_runtime_that_a_new_windows_lacks(module):
    subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


def test_a_jobs_record_is_replaced_though_a_watcher_is_reading_it(tmp_path):
    record.write(tmp_path, record.Job(1, 0, []))
    watcher = (tmp_path / record.RECORD).open("rb")
    threading.Timer(0.3, watcher.close).start()
    record.write(tmp_path, record.Job(2, 0, []))
    assert record.read(tmp_path).pid == 2


def test_no_text_file_is_opened_in_the_systems_code_page():
    def takes_the_default(call):
        name, named = getattr(call.func, "attr", None), {keyword.arg for keyword in call.keywords}
        mode = getattr(call.args[0], "value", None) if call.args else "r"
        is_text = name == "open" and mode in ("r", "w", "a", "x")
        is_bare = (name, len(call.args)) in (("read_text", 0), ("write_text", 1))
        return (is_text or is_bare) and "encoding" not in named

    root = Path(__file__).parents[2]
    files = [
        file for name in ("citu", "crawler", "extraction", "somap") for file in (root / name).rglob("*.py")
    ]
    calls = [
        node
        for file in files
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Call)
    ]
    assert [ast.unparse(call) for call in calls if takes_the_default(call)] == []


def over_the_network(folder):
    return Path(rf"\\localhost\{folder.drive[0]}$", *folder.parts[1:])


@pytest.mark.parametrize(
    "place",
    [
        pytest.param(lambda folder: folder / "词图 #1 100%25 & 😀", id="odd"),
        pytest.param(over_the_network, id="network", marks=on_windows),
        pytest.param(lambda folder: Path(rf"\\?\{folder}", "长" * 70, "a" * 70), id="long", marks=on_windows),
    ],
)
def test_a_project_works_wherever_it_lies(place, sample_file, tmp_path):
    folder = place(tmp_path)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "a.jsonl").write_bytes(b"".join(sample_file.read_bytes().splitlines(keepends=True)[::7]))
    project = Project(folder / "项目")
    assert project.add([folder / "a.jsonl"]).added == 30
    project.build(regions=3)
    project.corrections.rename_region(0, "改名")
    assert project.add([folder / "a.jsonl"]).unchanged == 30
    assert list(project.search("的"))
    project.export(folder / "导出 1.csv")
    assert "改名" in (folder / "导出 1.csv").read_text(encoding="utf-8")


@on_windows
def test_sqlite_opens_a_database_on_the_network(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "resolve", Path.absolute)  # Wine would lead the path back to its drive
    with connect(over_the_network(tmp_path), create=True) as database:
        assert database.execute("PRAGMA database_list").fetchone()["file"].startswith(r"\\localhost")


@on_windows
def test_a_file_on_the_network_is_known_to_be_still_there(tmp_path):
    file = over_the_network(tmp_path) / "报告 1.txt"
    known = KnownFile(1, file.as_uri(), file.name, "", None)
    assert known.is_gone()
    file.touch()
    assert not known.is_gone()


def test_an_export_is_drafted_in_a_folder_with_ordinary_rights(sample_project, tmp_path, monkeypatch):
    """On Windows a file keeps the rights of the folder that it was written in, and mode 700 shuts others out."""
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or mkdir(path, mode))
    sample_project.export(tmp_path / "a.jsonl")
    assert set(modes) == {0o777}
    assert [file.name for file in tmp_path.iterdir()] == ["a.jsonl"]


def test_windows_reserved_names_are_known():
    assert all(map(is_reserved, ["con.csv", "NUL", "com1 .tar.gz", "10:30.csv", "为何?.png", "完."]))
    assert not any(map(is_reserved, ["console.csv", "报告：一.csv", "a.con", "com10.csv"]))


@on_windows
def test_an_export_to_a_reserved_name_or_an_open_file_is_refused(sample_project, tmp_path):
    for name in "nul.csv", "10:30.csv":
        with pytest.raises(UserError, match="does not allow"):
            sample_project.export(tmp_path / name)
    with (tmp_path / "a.csv").open("wb"), pytest.raises(UserError) as raised:
        sample_project.export(tmp_path / "a.csv")
    assert raised.value.message.code == "export.in_use"
    assert [file.name for file in tmp_path.iterdir()] == ["a.csv"]


@on_windows
def test_a_map_with_an_open_file_is_not_deleted_by_halves(tmp_path):
    part = tmp_path / MAPS / "1-map"
    part.mkdir(parents=True)
    (part / "a").touch()
    with (part / "b").open("wb"), suppress(UserError):  # Wine moves the folder, and Windows refuses to
        submaps.delete(tmp_path, part.name)
    assert not part.exists() or (part / "a").exists()


def test_scripts_are_served_as_scripts_whatever_windows_registry_says():
    mimetypes.add_type("text/plain", ".js")
    web_files()
    assert mimetypes.guess_type("app.js")[0] == "text/javascript"


@pytest.fixture
def python(tmp_path, monkeypatch):
    """In place of Python, a program at an awkward path that prints its arguments."""
    program = tmp_path / "我的 '工具' $HOME" / "python"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\necho "$@"\n', encoding="utf-8")
    program.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(program))
    return program


@pytest.mark.only_on("posix", reason="it runs a shell script")
def test_the_macs_shortcut_starts_citu(python, tmp_path):
    assert subprocess.check_output([shortcut.write_script(tmp_path / "Desktop")]) == b"-P -m citu\n"


@pytest.mark.only_on("linux", reason="other systems have no such menu")
def test_the_shortcut_in_linuxs_menu_starts_citu(python, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    shortcut.shortcut()
    entry = configparser.ConfigParser(interpolation=None)
    entry.read(tmp_path / "applications" / "citu.desktop", encoding="utf-8")
    command = entry["Desktop Entry"]["Exec"].replace("\\\\", "\\")  # then it is quoted as for a shell
    assert subprocess.check_output(command, shell=True) == b"-P -m citu\n"
    assert Path(entry["Desktop Entry"]["Icon"]).exists()


@on_windows
def test_windows_shortcut_starts_citu(tmp_path):
    import pythoncom
    from win32com.shell import shell

    link = pythoncom.CoCreateInstance(shell.CLSID_ShellLink, None, pythoncom.CLSCTX_ALL, shell.IID_IShellLink)
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(shortcut.write_link(tmp_path)))
    command = [link.GetPath(0)[0], *shlex.split(link.GetArguments()), "--help"]
    assert subprocess.check_output(command, cwd=link.GetWorkingDirectory()).startswith(b"Usage: citu")
