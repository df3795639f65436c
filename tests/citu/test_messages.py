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
        assert entry.keys() == {"en", "zh"}, name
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
