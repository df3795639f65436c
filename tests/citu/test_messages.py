import ast
import copy
import json
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

import citu
from citu.model.messages import Message, catalogue

SOURCE = Path(citu.__file__).parent
AREAS = sorted(file.stem for file in (SOURCE / "model" / "catalogue").glob("*.toml"))
ENTRIES = {f"{area}.{name}": entry for area in AREAS for name, entry in catalogue(area).items()}
NODES = [node for file in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]
CALLS = [
    node
    for node in NODES
    if isinstance(node, ast.Call)
    and getattr(node.func, "id", None) in ("Message", "UserError")
    and isinstance(node.args[0], ast.Constant | ast.JoinedStr)
]


def fields(wording):
    return {name for _, name, *_ in Formatter().parse(wording) if name}


def codes(call):
    """The catalogue's codes that the call can name. A computed part stands for any name."""
    parts = getattr(call.args[0], "values", call.args[:1])
    pattern = "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"\w+" for part in parts)
    return [code for code in ENTRIES if re.fullmatch(pattern, code)]


@pytest.mark.parametrize("area", AREAS)
def test_every_code_is_worded_in_both_languages_with_the_same_arguments(area):
    for name, entry in catalogue(area).items():
        assert entry.keys() in ({"en", "zh"}, {"en", "zh", "app_en", "app_zh"}), name
        if "app_en" in entry:
            assert fields(entry["app_en"]) == fields(entry["app_zh"]) <= fields(entry["en"]), name
        assert fields(entry["en"]) == fields(entry["zh"]), name
        assert entry["en"].strip() and entry["zh"].strip(), name
        has_words = re.search("[a-z]{3}", re.sub(r"\{.*?\}", "", entry["en"]))
        assert not has_words or re.search("[一-鿿]", entry["zh"]), name


def test_every_message_in_the_source_has_a_code_and_gives_its_arguments():
    for call in CALLS:
        assert codes(call), ast.unparse(call)
        given = {keyword.arg for keyword in call.keywords}
        if None not in given:
            assert all(fields(ENTRIES[code]["en"]) <= given for code in codes(call)), ast.unparse(call)


def test_every_code_is_used():
    used = {code for call in CALLS for code in codes(call)}
    used |= {node.value for node in NODES if isinstance(node, ast.Constant)}
    assert ENTRIES.keys() - used == set()


def test_the_names_of_a_model_are_undone_in_the_tool_as_the_menu_calls_it():
    assert "“工具 → 修正记录”" in Message("naming.done", regions=2).worded("zh")


def test_a_message_is_its_english_wording_and_can_be_worded_in_chinese():
    message = Message("store.not_a_project", file="{a}.db")
    assert message == "{a}.db is not a citu project. Choose another folder with -p."
    assert message.worded("zh") == "{a}.db 不是 citu 项目。请用 -p 另选文件夹。"


@pytest.mark.parametrize(
    "travel",
    [
        copy.deepcopy,
        lambda message: pickle.loads(pickle.dumps(message)),
        lambda message: Message.from_json(json.loads(json.dumps(message.to_json()))),
    ],
)
def test_a_message_within_a_message_survives_the_way_to_another_process(travel):
    message = Message("store.cannot_write", folder=Path("a"), cause=[Message("store.no_room"), 1200])
    assert travel(message).worded("zh").startswith("citu 无法写入 a（磁盘已满")
    assert "重试。、1,200）" in travel(message).worded("zh")


COMMAND_LINE = re.compile(
    r"`|(?<![\w-])--?[a-z]|citu (add|build|crawl|update|status|open|map|search|export)\b|Ctrl.C"
)
ONLY_IN_A_TERMINAL = {
    *("app.address", "app.no_such_port", "app.port_in_use", "app.port_reserved"),  # before the app is there
    *("build.no_dask", "build.no_workers", "map.rebuilding"),  # the app has no cluster, and rebuilds as a job
    # The remedies of `Remark.message`. The app takes `Remark.cause`, and offers the answers as buttons.
    *("columns.choose", "files.for_member"),
    *(f"files.choose_{answer}" for answer in ("column", "order", "lines", "whole")),
}


def test_no_message_that_can_reach_the_app_advises_a_command_or_an_option():
    outside = [file for file in SOURCE.rglob("*.py") if file.parent.name != "cli"]
    nodes = [node for file in outside for node in ast.walk(ast.parse(file.read_bytes()))]
    reachable = {node.value for node in nodes if isinstance(node, ast.Constant)}
    reachable |= {code for node in nodes if isinstance(node, ast.JoinedStr) for code in computed(node)}
    advising = {
        code
        for code in ENTRIES.keys() & reachable
        for language in ("en", "zh")
        if COMMAND_LINE.search(ENTRIES[code].get(f"app_{language}", ENTRIES[code][language]))
    }
    assert advising == ONLY_IN_A_TERMINAL


def computed(string):
    """The codes that an f-string can name, if it begins with their area."""
    is_code = re.match(r"[a-z]+\.", str(getattr(string.values[0], "value", "")))
    return codes(ast.Call(None, [string], [])) if is_code else []


def test_no_label_of_the_page_advises_a_command():
    for file in (SOURCE / "web").rglob("*strings.js"):
        assert not re.search(
            r"citu (add|build|crawl|update|status|open)\b| --[a-z]", file.read_text("utf-8")
        ), file


def test_the_app_words_a_message_within_a_message_for_itself():
    advice = Message("crawl.advice_login", site="a.cn")
    message = Message("crawl.barren_seed", url="http://a.cn/", cause=advice)
    assert "citu add" in message and "citu add" in message.worded("zh")
    assert message.worded("zh", in_app=True).endswith("请用浏览器保存页面，再用“选择文件”导入。")
