"""The exports of CNKI, Wanfang, CSSCI, Web of Science and reference managers: a document for each record."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace

from citu.importers.catalogues import tagged
from citu.importers.files.file import File, Item
from citu.importers.files.problems import Place, Problem, Question
from citu.importers.tables.records import read_record
from citu.model.lists import CATALOGUE_FIELDS
from citu.model.messages import Message

# CNKI opens an excerpt that stands in for an abstract with <正>, and writes a line break as (#br).
_MARKUP = re.compile(r"<正>|</?(?:sub|sup|i|b|em|p|span|italic)>", re.IGNORECASE)
_BREAK = re.compile(r"\(#br\)|<br ?/?>")
_ENTITY = re.compile(r"&#?\w{2,7};")
_KEYWORD_BREAK = re.compile("[;；]")
_RIS_DATE = re.compile(r"(\d{4})/(\d\d?)?/(\d\d?)?(?:/.*)?")


def is_bibliography(file: File) -> bool:
    return tagged.format_of(file.start) is not None


def is_unknown_catalogue(file: File) -> bool:
    """Tell whether it is tagged, though the user has not said to read it as text."""
    return file.settings.lines is None and tagged.is_tagged(file.start)


def refuse_catalogue(file: File) -> Iterator[Item]:
    cause = Message("formats.unknown_tags", formats=[known.name for known in tagged.FORMATS])
    yield Problem(cause, question=Question("lines", ("whole",)))


def read_bibliography(file: File) -> Iterator[Item]:
    kind = tagged.format_of(file.text)
    if kind is None:
        yield Problem(Message("files.no_catalogue", formats=[known.name for known in tagged.FORMATS]))
        return
    settings = replace(file.settings, text_column=())
    for number, fields in tagged.records(file.text, kind):
        yield from read_record(_record(fields), Place("files.line", number), settings)


def _record(fields: tagged.Fields) -> dict[str, str | list[str]]:
    def values(name: str) -> list[str]:
        return [text for value in dict.fromkeys(fields.get(name, ())) if (text := _clean(value))]

    keywords = values("keywords")
    return {
        "title": " ".join(values("title")),
        "abstract": "\n".join(values("abstract") or values("claims")),
        # A single line may be parted by commas, which read_record sees to.
        "keywords": keywords[0] if len(keywords) == 1 else _KEYWORD_BREAK.split(";".join(keywords)),
        "date": _date(values("date"), values("year") or values("in_force")),
        "source": "".join(values("journal")[:1]),
        "url": "".join(fields.get("link", ())[:1]),
    } | {name: "; ".join(value.strip(";； ") for value in values(name)) for name in CATALOGUE_FIELDS}


def _date(dates: list[str], years: list[str]) -> str:
    """EndNote's date may be a month or a season alone, beside the year."""
    written = next(iter([date for date in dates if re.search(r"\d{4}", date)] or years or dates), "")
    found = _RIS_DATE.fullmatch(written)
    return "-".join(filter(None, found.groups() if found[2] else [found[1]])) if found else written


def _clean(value: str) -> str:
    text = _MARKUP.sub("", _BREAK.sub("\n", _ENTITY.sub(lambda entity: html.unescape(entity[0]), value)))
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
