"""Split a reference manager's export into records of named fields. Each format puts a tag before each value."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

Fields = dict[str, list[str]]
"""A field's name, and its values in the file's order: authors and keywords may take a line each."""

HEAD = 4096
"""Characters in which the first record must begin. Some sites put their name and a query above it."""


@dataclass(frozen=True)
class Format:
    name: str
    line: re.Pattern[str]
    """Matches a tag and its value."""
    opener: str
    """The tag of a record's first line."""
    names: Mapping[str, str]
    """By tag."""


def _names(**tags: str) -> dict[str, str]:
    return {tag: name for name, listed in tags.items() for tag in listed.split("|") if tag}


RIS = Format(
    "RIS",
    re.compile(r"([A-Z][A-Z0-9])\s{1,2}-(?:\s(.*))?"),
    "TY",
    _names(
        type="TY", title="TI|T1", abstract="AB|N2", keywords="KW", date="DA|Y1", year="PY", link="UR",
        author="AU|A1", institution="AD", journal="JF|JO|T2|JA", publisher="PB", doi="DO",
    ),
)  # fmt: skip
REFWORKS = Format(
    "RefWorks",
    # Listed, because a paragraph of an abstract may open with "AI " or "VR ".
    re.compile(
        r"(RT|SR|ID|A[1-6BDNV]|T[1-3]|J[FO]|YR|FD|VO|vo|IS|[SO]P|K1|NO|P[BP]|ED|U[1-9L]|S[NFLT]|LA|C[LNR]|OT|"
        r"LK|D[OBS]|IP|RD|WT|WV|WP|OL|PMID|PMCID)(?:\s(.*))?"
    ),
    "RT",
    _names(
        type="RT", title="T1", abstract="AB", keywords="K1", date="FD", year="YR", link="LK|UL",
        author="A1", institution="AD", journal="JF|JO|T2", publisher="PB", doi="DO",
    ),
)  # fmt: skip
ENDNOTE = Format(
    "EndNote",
    re.compile(r"%([!-~])(?:\s(.*))?"),
    "0",
    _names(
        type="0", title="T", abstract="X", keywords="K", date="8", year="D", link="U",
        author="A", institution="+", journal="J|B", publisher="I", doi="R",
    ),
)  # fmt: skip
NOTEEXPRESS = Format(
    "NoteExpress",
    re.compile(r"\{([^{}]{1,40})\}[:：](.*)"),
    "Reference Type",
    _names(
        type="Reference Type", title="Title", abstract="Abstract", keywords="Keywords", date="Date",
        year="Year", link="URL", author="Author", institution="Author Address",
        journal="Journal|Secondary Title", publisher="Publisher", doi="DOI", claims="Subject", in_force="TryDate",
    ),
)  # fmt: skip
E_STUDY = Format(
    "E-Study",
    re.compile(r"(DataType|[A-Z][A-Za-z]{1,24}(?=-[\u4e00-\u9fff]|-[A-Z]{3,4}[:：]))(?:-\w{1,12})?[:：](.*)"),
    "DataType",
    _names(
        type="SrcDatabase", title="Title", abstract="Summary", keywords="Keyword", date="PubTime", year="Year",
        link="Link|URL", author="Author", institution="Organ", journal="Source", doi="DOI",
    ),
)  # fmt: skip
FORMATS = (RIS, REFWORKS, ENDNOTE, NOTEEXPRESS, E_STUDY)

_LINE_END = re.compile(r"\r*\n|\r")


def format_of(text: str) -> Format | None:
    """The format in which the text's first lines open a record and go on with a field that we know."""
    lines = list(_lines(text[:HEAD]))
    for candidate in FORMATS:
        tags = [found[1] if (found := candidate.line.fullmatch(line)) else None for line in lines if line]
        if candidate.opener in tags[:10]:
            following = tags[tags.index(candidate.opener) + 1 :][:5]
            if any(tag in candidate.names and tag != candidate.opener for tag in following):
                return candidate
    return None


def records(text: str, kind: Format) -> Iterator[tuple[int, Fields]]:
    """Each with the number of its first line."""
    for number, lines in _blocks(_lines(text), kind):
        fields: Fields = defaultdict(list)
        for tag, value in _ris_values(lines) if kind is RIS else _values(lines, kind):
            if tag in kind.names and value:
                fields[kind.names[tag]].append(value)
        yield number, dict(fields)


def _lines(text: str) -> Iterator[str]:
    """Exports that were joined into one file keep a byte order mark each."""
    return (line.lstrip("\ufeff").rstrip() for line in _LINE_END.split(text))


def _blocks(lines: Iterable[str], kind: Format) -> Iterator[tuple[int, list[str]]]:
    """Part the lines into records. What stands above the first is one too if it has a title."""
    start = 0
    block: list[str] = []
    for number, line in enumerate(lines, 1):
        found = kind.line.fullmatch(line)
        if found and found[1] == kind.opener:
            if start:
                yield start, block
            start, block = number, []
        elif found and not start and kind.names.get(found[1]) == "title":
            start = number
        if line:
            block.append(line)
    if start:
        yield start, block


def _values(lines: list[str], kind: Format) -> Iterator[tuple[str, str]]:
    """A line without a tag goes on with the field above it."""
    tag = ""
    for line in lines:
        if found := kind.line.fullmatch(line):
            tag, line = found[1], found[2] or ""
        yield tag, line.strip()


def _ris_values(lines: list[str]) -> Iterator[tuple[str, str]]:
    import rispy

    # rispy wants two spaces before the dash, and silently drops a record that lacks its closing line.
    regular = [
        f"{found[1]}  - {found[2] or ''}" if (found := RIS.line.fullmatch(line)) else line for line in lines
    ]
    opening = [] if regular[0].startswith("TY  - ") else ["TY  - "]
    parser = rispy.RisParser(
        mapping={tag: tag for tag in RIS.names},
        list_tags=[tag for tag in RIS.names if tag != RIS.opener],
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    for tag, values in parser.parse_lines(iter([*opening, *regular, "ER  - "]))[0].items():
        yield from ((tag, value) for value in ([values] if isinstance(values, str) else values))
