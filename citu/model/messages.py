"""What citu says, as values: a code with its arguments, worded by the catalogue in the reader's language.

The code `store.damaged` is the entry `[damaged]` of `catalogue/store.toml`, which has an `en` and a `zh`
wording. A wording names its arguments as `str.format` does, with these additions:

    {count}          a whole number gets thousands separators; write {port:d} for none
    {count:# page}   "1 page" or "2 pages"
    {names}          a list is joined in the language's way, and {names:quoted} also quotes each item
    {cause}          another message is worded in the same language

An entry that advises a command or an option also has `app_en` and `app_zh`, which name the app's buttons instead.
"""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Self

from citu.model.languages import Language

_LIST_SEPARATORS = {"en": ", ", "zh": "、"}


class Message(str):
    """A message is also its English wording, which is what scripts and JSON output get.

    Joining or slicing gives a plain string that can no longer be translated. Pass a message as an argument
    of another instead.
    """

    code: str
    arguments: Mapping[str, object]

    def __new__(cls, code: str, /, **arguments: object) -> Self:
        message = super().__new__(cls, _word(code, arguments, "en"))
        message.code, message.arguments = code, arguments
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.code,), dict(self.arguments)

    def worded(self, language: Language, *, in_app: bool = False) -> str:
        return _word(self.code, self.arguments, language, in_app=in_app)

    def to_json(self) -> dict[str, Any]:
        """Give the plain data from which `from_json` makes this message again, in any process."""
        return {"code": self.code, "arguments": {name: _plain(v) for name, v in self.arguments.items()}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(data["code"], **{name: _revived(value) for name, value in data["arguments"].items()})


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    """Read one area's file: name → language → wording."""
    return tomllib.loads((Path(__file__).with_name("catalogue") / f"{area}.toml").read_text(encoding="utf-8"))


class _Wording(Formatter):
    def __init__(self, language: Language, *, in_app: bool) -> None:
        self._language, self._in_app = language, in_app

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            return _LIST_SEPARATORS[self._language].join(self.format_field(v, format_spec) for v in value)
        if format_spec == "quoted":
            return f"“{self.format_field(value, '')}”"
        if isinstance(value, Message):
            return value.worded(self._language, in_app=self._in_app)
        if format_spec.startswith("# "):
            return f"{value:,}{format_spec[1:]}{'' if value == 1 else 's'}"
        return format(value, format_spec or ("," if isinstance(value, int) else ""))


def _word(code: str, arguments: Mapping[str, object], language: Language, *, in_app: bool = False) -> str:
    area, _, name = code.partition(".")
    entry = catalogue(area)[name]
    wording = entry.get(f"app_{language}", entry[language]) if in_app else entry[language]
    return _Wording(language, in_app=in_app).vformat(wording, (), arguments)


def _plain(value: object) -> object:
    if isinstance(value, Message):
        return value.to_json()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if isinstance(value, int | float) else str(value)


def _revived(value: Any) -> object:
    if isinstance(value, dict):
        return Message.from_json(value)
    return [_revived(item) for item in value] if isinstance(value, list) else value
