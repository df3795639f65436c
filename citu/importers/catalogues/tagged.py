"""Split a reference manager's export into records of named fields. Each format puts a tag before each value."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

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
WEB_OF_SCIENCE = Format(
    "Web of Science",
    re.compile(r"([A-Z][A-Z0-9])(?:[ \t](.*))?"),
    "PT",
    # PD is not read: the converters for CiteSpace make one up. Z1 to Z5 are the Chinese of CSCD's records.
    _names(
        type="DT", title="TI", abstract="AB", keywords="DE", year="PY", author="AU", institution="C1",
        journal="SO", publisher="PU", doi="DI", chinese_title="Z1", chinese_author="Z2", chinese_journal="Z3",
        chinese_abstract="Z4", chinese_keywords="Z5",
    ),
)  # fmt: skip
CSSCI = Format(
    "CSSCI",
    re.compile(r"【([^【】]{1,12})】(.*)"),
    "来源篇名",
    _names(
        title="来源篇名", keywords="关键词", year="年代卷期", author="来源作者", institution="机构名称",
        journal="期刊", abstract="摘要",
    ),
)  # fmt: skip
FORMATS = (RIS, REFWORKS, ENDNOTE, NOTEEXPRESS, E_STUDY, WEB_OF_SCIENCE, CSSCI)

_LINE_END = re.compile(r"\r*\n|\r")
_PADDED_TAG = re.compile(r"^【[^【】]{1,12}】")
_RULE = re.compile(r"-{20,}")
_ANY_TAG = re.compile(
    r"([A-Z][A-Z0-9]{1,3})(?: *- | |$)|(%\S) |\s*([a-z]+) *= *[{\"]|[【{]([^】}]{1,20})[】}]"
)
_TITLE_TAGS = frozenset({"TI", "T1", "%T", "title", "Title", "题名", "篇名"})
_WRAPPED = ("title", "abstract", "keywords", "journal")
_SPACE_IN_CHINESE = re.compile(r"(?<=[^\0-\u2e7f])\n(?=[^\0-\u2e7f])")


def format_of(text: str) -> Format | None:
    """The format in which the text's first lines open a record and go on with a field that we know."""
    lines = list(_lines(text[:HEAD]))
    if _tab_header(lines):
        return WEB_OF_SCIENCE
    for candidate in FORMATS:
        tags = [found[1] if (found := candidate.line.fullmatch(line)) else None for line in lines if line]
        if candidate is WEB_OF_SCIENCE:  # its authors take a line each
            tags = list(filter(None, tags)) if "PT" in tags[:10] else []
        if candidate.opener in tags[:10]:
            following = tags[tags.index(candidate.opener) + 1 :][:5]
            if any(tag in candidate.names and tag != candidate.opener for tag in following):
                return candidate
    return None


def is_tagged(text: str) -> bool:
    """Tell whether nearly every line opens with a tag, as in a catalogue of any kind."""
    lines = [line for line in _lines(text[: 4 * HEAD]) if len(line.strip()) > 1]
    found = [_ANY_TAG.match(line) for line in lines]
    tags = [tag[tag.lastindex or 0] for tag in found if tag]
    untagged = sum(not tag and line[0] not in " \t@-" for line, tag in zip(lines, found, strict=True))
    if len(tags) < 4 * untagged or len(set(tags)) < 4:
        return False
    # Records repeat their tags in one order, as messages that open with 【投诉】 or 【建议】 do not.
    steps = Counter(pairwise(tags))
    is_regular = len(steps) <= min(1.5 * len(set(tags)), len(tags) / 2)
    return is_regular or (len(set(tags)) >= 6 and not _TITLE_TAGS.isdisjoint(tags))


def records(text: str, kind: Format) -> Iterator[tuple[int, Fields]]:
    """Each with the number of its first line."""
    header = _tab_header(_lines(text[:HEAD]))
    for number, lines in _rows(_lines(text), header) if header else _blocks(_lines(text), kind):
        fields: Fields = defaultdict(list)
        for tag, value in _ris_values(lines) if kind is RIS else _values(lines, kind):
            if tag in kind.names and value:
                fields[kind.names[tag]].append(value)
        yield number, _TIDIED.get(kind.name, dict)(fields)


def _from_web_of_science(fields: Fields) -> Fields:
    """Prefer what a record says in Chinese, and join the lines that were wrapped."""
    fields = fields | {name.removeprefix("chinese_"): fields[name] for name in fields if "chinese_" in name}
    for name in fields.keys() & _WRAPPED:
        fields[name] = [_SPACE_IN_CHINESE.sub("", "\n".join(fields[name])).replace("\n", " ")]
    return fields | {"author": [author.strip(", ") for author in fields.get("author", ())]}


def _from_cssci(fields: Fields) -> Fields:
    """Part the lists at their slashes, and take the year from before the volume."""
    lists = {
        name: "/".join(fields.get(name, ())).split("/") for name in ("keywords", "author", "institution")
    }
    lists["institution"] = [re.sub(r"^\[.*?\]", "", name) for name in lists["institution"]]
    return fields | lists | {"year": re.findall(r"^\d{4}", "".join(fields.get("year", ())))}


_TIDIED: dict[str, Callable[[Fields], Fields]] = {
    WEB_OF_SCIENCE.name: _from_web_of_science,
    CSSCI.name: _from_cssci,
}


def _tab_header(lines: Iterable[str]) -> list[str]:
    """Give the tags that head Web of Science's tab-delimited export, or none for another file."""
    tags = [tag.strip('" ') for tag in next(filter(None, lines), "").split("\t")]
    return tags if {"PT", "TI"} <= set(tags) else []


def _rows(lines: Iterable[str], header: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Write each row as tagged lines. The export quotes nothing, but a spreadsheet that saves it again does."""
    for number, line in enumerate(lines, 1):
        if line and not _tab_header([line]):
            cells = (
                cell[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*"', cell) else cell
                for cell in line.split("\t")
            )
            yield number, [f"{tag} {cell}" for tag, cell in zip(header, cells, strict=False)]


def _lines(text: str) -> Iterator[str]:
    """Give the lines without the byte order marks that joined exports keep, and CSSCI's padding and rules."""
    for written in _LINE_END.split(text):
        line = _PADDED_TAG.sub(lambda tag: "".join(tag[0].split()), written.lstrip("\ufeff").rstrip())
        yield "" if _RULE.fullmatch(line) else line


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
