"""The command line's language, its output in a pipe, and paths as Windows' shells pass them."""

import json
import os
import plistlib
import re
import subprocess
import sys

import pytest
from cyclopts import CycloptsError

from citu import Project, UserError
from citu.cli import app
from citu.cli.usage import mistake
from citu.model.languages import terminal_language

LOCALE = "CITU_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"


@pytest.fixture
def home(tmp_path, monkeypatch):
    """An empty home folder, and no language in the environment."""
    for name in LOCALE:
        monkeypatch.delenv(name, raising=False)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.mark.only_on("posix", reason="Windows keeps its language elsewhere")
@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ("", "en"),
        ("LANG=zh_CN.UTF-8", "zh"),
        ("LANG=zh_TW.Big5 LC_ALL=", "zh"),
        ("LANG=de_DE.UTF-8", "en"),
        ("LANG=zh_CN.UTF-8 LC_ALL=C", "en"),
        ("LANG=en_US.UTF-8 LC_MESSAGES=zh_CN.UTF-8", "zh"),
        ("LANG=en_US.UTF-8 LANGUAGE=zh_CN:en", "zh"),
        ("LANG=zh_CN.UTF-8 CITU_LANGUAGE=en", "en"),
        ("LANG=C CITU_LANGUAGE=zh", "zh"),
    ],
)
def test_the_language_is_the_locales(home, monkeypatch, variables, language):
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert terminal_language() == language


@pytest.mark.only_on("posix", reason="Windows keeps its language elsewhere")
def test_without_a_locale_it_is_the_macs_first_language(home):
    (home / "Library/Preferences").mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLanguages": ["zh-Hans-US", "en-US"]}, fmt=plistlib.FMT_BINARY)
    (home / "Library/Preferences/.GlobalPreferences.plist").write_bytes(preferences)
    assert terminal_language() == "zh"


@pytest.mark.only_on("windows", reason="it asks Windows for its language")
def test_on_windows_it_is_the_language_of_the_menus(home):
    import ctypes

    count, names, size = ctypes.c_ulong(), ctypes.create_unicode_buffer(999), ctypes.c_ulong(999)
    by_name = 8
    ctypes.windll.kernel32.GetUserPreferredUILanguages(
        by_name, ctypes.byref(count), names, ctypes.byref(size)
    )
    assert terminal_language() == ("zh" if names.value.startswith("zh") else "en")


def pages(app, command=""):
    yield command, app
    for name in app:
        if not name.startswith("-"):
            yield from pages(app[name], f"{command} {name}".strip())


PAGES = dict(pages(app))


@pytest.mark.parametrize("command", PAGES)
def test_help_is_in_chinese_but_for_what_is_typed(command, monkeypatch, capsys):
    def page(language):
        monkeypatch.setenv("CITU_LANGUAGE", language)
        app([*command.split(), "--help"], result_action="return_value")
        return capsys.readouterr().out

    monkeypatch.setenv("COLUMNS", "300")
    english, chinese = page("en"), page("zh")
    assert english.startswith(f"Usage: citu {command}") and chinese.startswith(f"用法：citu {command}")
    assert not re.search(r"(?<!citu)( [a-z]+){3} ", chinese)
    options = [set(re.findall(r"--[a-z-]+", text)) for text in (english, chinese)]
    arguments = PAGES[command].assemble_argument_collection() if PAGES[command].default_command else []
    assert options[0] == options[1] >= {one.name for one in arguments if one.show and one.name[0] == "-"}


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("serch", "没有“serch”这个命令。是否想用 search？参见 `citu --help`。"),
        ("serch --help", "没有“serch”这个命令"),
        ("build --regoins 3", "没有 --regoins 这个选项。是否想用 --regions？参见 `citu build --help`。"),
        ("build --regions 多", "--regions 应为整数，不能是“多”"),
        ("build --regions", "缺少 --regions 的值"),
        ("build --seed 1 --seed 2", "--seed 只能使用一次"),
        ("build --method 甲", "--method 只能是 combined、"),
        ("build --fresh=也许", "--fresh 不能是“也许”"),
        ("crawl a --delay 快", "--delay 应为数字"),
        ("export 我的 地图.png", "多出了“地图.png”"),
        ("table year --most 0", "--most 不能是“0”"),
        ("add", "缺少 PATHS 的值"),
    ],
)
def test_a_mistake_in_a_command_is_told_in_chinese(typed, said):
    with pytest.raises(CycloptsError) as raised:
        app.parse_args(typed.split(), print_error=False, exit_on_error=False)
    assert said in mistake(raised.value).worded("zh")


@pytest.mark.parametrize(("command", "words"), [("search", ""), ("table", "year"), ("theme add", "交通")])
def test_a_mistyped_option_among_the_words_of_a_query_is_not_searched_for(tmp_path, command, words):
    typed = [*f"{command} {words} 汽车 -火车 --snice -p".split(), str(tmp_path)]
    with pytest.raises(UserError) as raised:
        app(typed, print_error=False, exit_on_error=False)
    assert raised.value.message == f"There is no option --snice. See `citu {command} --help`."


def test_a_pipe_gets_the_same_bytes_in_any_language_and_code_page(tmp_path):
    (tmp_path / "a.txt").write_text("候鸟来了😀 • 𠮷。", encoding="utf-8")
    Project(tmp_path / "citu-project").add([tmp_path / "a.txt"])

    def printed(*options, **variables):
        command = [sys.executable, "-m", "citu", "search", "候鸟", *options]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | variables, capture_output=True)

    for options in [], ["--json"]:
        chinese = printed(*options, CITU_LANGUAGE="zh", PYTHONIOENCODING="gbk")
        assert chinese.stdout == printed(*options).stdout
        assert "😀 • 𠮷".encode() in chinese.stdout and b"\r" not in chinese.stdout
        assert "1 篇文档" in chinese.stderr.decode()


def test_a_reader_that_leaves_early_is_no_error(tmp_path):
    rows = (json.dumps({"text": f"候鸟第 {number} 次来到湿地。"}) for number in range(3000))
    (tmp_path / "a.jsonl").write_text("\n".join(rows), encoding="utf-8")
    Project(tmp_path / "citu-project").add([tmp_path / "a.jsonl"])
    command = [sys.executable, "-m", "citu", "search", "候鸟", "--json"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as search:
        search.stdout.readline()
        search.stdout.close()
        assert search.stderr.read() == b""
    assert search.returncode == 0


def test_stars_and_the_home_folder_are_expanded_where_no_shell_did(home, citu, monkeypatch):
    monkeypatch.setenv("CITU_LANGUAGE", "en")
    (home / "我的 资料").mkdir()
    for name in "[通知]甲.txt", "[通知]乙.txt", "通丙.txt", "[通知]丁.md":
        (home / "我的 资料" / name).write_text(f"{name}的正文。", encoding="utf-8")
    assert citu("add", "~/我的 资料/[通知]*.txt", "-p", "~/项目").stdout.startswith("2 documents added")
    assert {document.title for document in Project(home / "项目").documents()} == {"[通知]甲", "[通知]乙"}
    assert "no file or folder *.xlsx" in citu("add", "*.xlsx").stderr
