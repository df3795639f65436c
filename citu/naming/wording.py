"""Word the question about a region, and read a model's answer, which may be anything."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from citu.model.languages import Language
from citu.model.messages import Message
from citu.naming.server import NoAnswerError

LONGEST_NAME, LONGEST_SUMMARY = 40, 400
"""Characters. A longer name is no name, and a longer summary is cut."""

SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "minLength": 2, "maxLength": LONGEST_NAME},
        "summary": {"type": "string", "minLength": 2, "maxLength": LONGEST_SUMMARY // 2},
        "citations": {"type": "array", "items": {"type": "integer"}, "maxItems": 3},
    },
    "required": ["name", "summary", "citations"],
    "additionalProperties": False,
}

_THOUGHTS = re.compile(r".*</think>|<think>.*", re.DOTALL)
_FIELD = re.compile(
    r"^\W*(?:(?P<name>name|名称|名字)|summary|摘要|概述)\**\s*[:：]\**(?P<value>.+)", re.I | re.M
)
_CITATION = re.compile(
    r"\s*(?:[\[【［][^\[\]【】［］\d]{0,40}\d[^\[\]【】［］]{0,80}[\]】］]|[(（](?:见|文档|来源|doc|source)[^()（）]{0,80}[)）])",
    re.I,
)
_NUMBERS = re.compile(r"[\d\s,，、;；]+")
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Answer(NamedTuple):
    name: str
    summary: str
    cited: list[int]
    """Indices of passages that were sent."""


def question(phrases: Sequence[str], passages: Sequence[str], language: Language) -> str:
    numbered = "\n".join(f"[{number}] {text}" for number, text in enumerate(passages, 1))
    return Message("naming.question", phrases=list(phrases), passages=numbered).worded(language)


def read_answer(content: str, sent: int) -> Answer:
    """Take a name, a summary, and the citations of those passages that were sent. Other citations are dropped."""
    fields = _fields(_THOUGHTS.sub("", content, count=1) if "think>" in content else content)
    name, summary, listed = fields.get("name"), fields.get("summary"), fields.get("citations")
    if not isinstance(name, str) or not isinstance(summary, str):
        raise NoAnswerError("naming.nonsense")
    inside = [mark.strip()[1:-1] for mark in _CITATION.findall(summary[: 10 * LONGEST_SUMMARY])]
    inside += [str(item).strip("[]") for item in (listed if isinstance(listed, list) else ())]
    numbers = {number for text in inside if _NUMBERS.fullmatch(text) for number in re.findall(r"\d+", text)}
    name, summary = _plain(name).strip(' "“”*'), _plain(summary)
    if len(name) > LONGEST_NAME or not re.search(r"\w", name) or not re.search(r"\w", summary):
        raise NoAnswerError("naming.nonsense")
    if len(summary) > LONGEST_SUMMARY:
        summary = f"{summary[:LONGEST_SUMMARY]}…"
    return Answer(name, summary, [index for index in range(sent) if str(index + 1) in numbers])


def _fields(content: str) -> dict[str, Any]:
    """Read the JSON object among whatever else the model says, or else lines such as `name: …`."""
    if "{" in content:
        with suppress(ValueError, RecursionError):
            return dict(json.JSONDecoder(strict=False).raw_decode(content, content.index("{"))[0])
    return {"name" if line["name"] else "summary": line["value"] for line in _FIELD.finditer(content[:5000])}


def _plain(text: str) -> str:
    return " ".join(_CITATION.sub("", _UNPRINTABLE.sub(" ", text[: 10 * LONGEST_SUMMARY])).split())
