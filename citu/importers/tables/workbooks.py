"""Excel's files, and the web pages and text files that services hand out under Excel's suffix."""

import errno
import re
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from itertools import islice
from typing import TYPE_CHECKING
from zipfile import BadZipFile, ZipFile

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.mhtml import pages_in
from citu.importers.files.problems import LOCKED, Problem, Refusal
from citu.importers.files.spool import Spool
from citu.importers.tables import date_columns, excel_xml, own_exports
from citu.importers.tables.columns import meant, named
from citu.importers.tables.delimited import read_delimited
from citu.importers.tables.records import as_text
from citu.importers.tables.roles import is_prose
from citu.importers.tables.rows import HEAD, Row, known_header, read_table
from citu.model.headings import fields_of
from citu.model.messages import Message
from citu.store import watching
from crawler import Reason
from crawler.decoding import UNDECODED, decode
from crawler.reading.formats import COMPOUND_FILE, is_mhtml

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_CELLS = 100_000_000
"""Of the rectangle around a sheet's filled cells, for each of which calamine takes 32 bytes."""
MAX_SPAN = 1000
"""Columns that one cell of a web page may span, as in browsers."""

_ZIP = b"PK"
_DAMAGED = Problem(Message("files.no_spreadsheet"))
_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]{1,3})(\d{1,7})"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')

Sheets = Mapping[str, Sequence[Row] | None]
"""Name → the filled rows, or None for a hidden sheet that has some."""


def read_workbook(file: File) -> Iterator[Item]:
    sheets: Sheets | Problem
    if (opening := file.content[:4096]).startswith((_ZIP, COMPOUND_FILE)):
        sheets = limits.package_problem(file.data) or _sheets(file.data)
    elif not _is_text(file):
        sheets = _DAMAGED
    elif is_mhtml(opening):
        sheets = _packed_tables(file) or _DAMAGED
    elif re.search(rf"<(?:\w+:)?Workbook\s[^>]*{excel_xml.NAMESPACE}", file.start[:4096]):
        sheets = limits.page_problem(len(file.data)) or _xml_sheets(file.text)
    elif re.match(r"\s*<", file.start):
        sheets = _web_tables(file.text) or _DAMAGED
    elif file.suffix == ".xls":
        return read_delimited(file)
    else:
        sheets = _DAMAGED if opening else {}
    return iter([sheets]) if isinstance(sheets, Problem) else _read_sheets(sheets, file)


def _is_text(file: File) -> bool:
    try:
        _ = file.start
    except Refusal:
        return False
    return True


def _packed_tables(file: File) -> Sheets:
    tables = (
        rows for page, _ in pages_in(file) for rows in _web_tables(decode(page, lost=UNDECODED)).values()
    )
    return {str(number): rows for number, rows in enumerate(tables, 1)}


def _xml_sheets(text: str) -> Sheets | Problem:
    try:
        return excel_xml.xml_sheets(text, MAX_CELLS)
    except (SyntaxError, ValueError):
        return _DAMAGED


def _read_sheets(sheets: Sheets, file: File) -> Iterator[Item]:
    for name in (name for name, rows in sheets.items() if rows is None):
        yield Problem(Message("columns.hidden_sheet", name=name), loss="nothing")
    heads = {name: [cells for _, cells in islice(rows, HEAD)] for name, rows in sheets.items() if rows}
    known = [name for name, head in heads.items() if known_header(head, file.settings) is not None]
    if own := [name for name in known if own_exports.is_export(fields_of(heads[name][0]))]:
        # The others list regions and phrases, or repeat the documents in passages.
        wholes = [name for name in own if not own_exports.lists_passages(fields_of(heads[name][0]))]
        heads = {name: heads[name] for name in wholes or own}
    with_texts = [name for name, head in heads.items() if _has_texts(head)]
    wishes = file.settings.text_column
    chosen = {
        name: tuple(wish for wish in wishes if any(named(cells, [wish]) for cells in head))
        for name, head in heads.items()
    }
    are_found = set(wishes) == set().union(*chosen.values())
    for name, head in heads.items():
        # A column is chosen for the sheets that have it.
        settings = replace(file.settings, text_column=chosen[name]) if are_found else file.settings
        for role, wish in file.settings.choices():
            if not _has(head, wish) and any(_has(other, wish) for other in heads.values()):
                settings = replace(settings, **{f"{role}_column": None})  # type: ignore[arg-type]
        if name not in known and name not in with_texts and (known or (with_texts and _is_note(head))):
            yield Problem(Message("files.sheet_passed_over", name=name), loss="nothing")
            continue
        rows = sheets[name] or []
        for item in read_table(watching.counted(rows, len(rows)), settings):
            yield (
                item.at(Message("files.sheet", name=name))
                if isinstance(item, Problem) and len(heads) > 1
                else item
            )


def _has_texts(head: list[list[str]]) -> bool:
    return sum(sum(map(bool, cells)) > 1 and any(map(is_prose, cells)) for cells in head) > 1


def _is_note(head: list[list[str]]) -> bool:
    """Tell whether a sheet holds just a few words, such as the name of the program that wrote the file."""
    filled = [cell for cells in head for cell in cells if cell]
    return len(filled) <= 3 and not any(map(is_prose, filled))


def _has(head: list[list[str]], wish: str) -> bool:
    return any(meant(cells, wish) is not None for cells in head)


def _sheets(data: bytes) -> Sheets | Problem:
    from python_calamine import (
        CalamineError,
        CalamineWorkbook,
        PasswordError,
        SheetTypeEnum,
        SheetVisibleEnum,
    )

    sheets: dict[str, Sequence[Row] | None] = {}
    try:
        if data.startswith(_ZIP) and (excess := _sprawl(ZipFile(BytesIO(data)))):
            return Problem(excess, Reason.TOO_LARGE)
        book = CalamineWorkbook.from_filelike(BytesIO(data))
        for about in book.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                rows = _rows(book.get_sheet_by_name(about.name, load_merged_cells=True))
                sheets[about.name] = None if rows and about.visible != SheetVisibleEnum.Visible else rows
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        if isinstance(error, PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            return LOCKED
        return _DAMAGED
    return sheets


def _rows(sheet: "CalamineSheet") -> Sequence[Row]:
    """The filled ones. A cell that is merged down over several belongs to each."""
    if sheet.start is None:
        return []
    merged = defaultdict(list)  # a row → the column and the last row of each cell that begins there
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        if 0 <= left - sheet.start[1] < sheet.width:
            merged[top].append((left - sheet.start[1], bottom))
    rows, reaching = Spool[Row](), list[tuple[int, int, str]]()
    for at, cells in enumerate(sheet.iter_rows()):  # from the first row, but from the first filled column
        watching.advance()
        if cells.count("") < len(cells) and any(row := [*map(_cell, cells)]):
            reaching = [cell for cell in reaching if cell[1] >= at]
            for column, _, text in reaching:
                row[column] = text
            reaching += [(column, bottom, row[column]) for column, bottom in merged.get(at, ())]
            rows.append((at + 1, row), 200 + 60 * len(row) + 2 * sum(map(len, row)))
    return rows


def _cell(value: object) -> str:
    text = as_text(value)
    return (
        date_columns.Numeric(text)
        if isinstance(value, float) and date_columns.DOUBTFUL.fullmatch(text)
        else text
    )


def _sprawl(archive: ZipFile) -> Message | None:
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            with archive.open(name) as part:
                declared = _DIMENSION.search(part.read(4096))
            if declared and _column(declared[1]) * int(declared[2]) <= MAX_CELLS:
                continue
            width = height = 0  # the declared size counts cells that are merely coloured
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                width, height = max(width, _column(cell[1])), max(height, int(cell[2]))
            if width * height > MAX_CELLS:
                return Message("files.sheet_sprawls", rows=height, columns=width)
    return None


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _web_tables(text: str) -> Sheets:
    from lxml import etree

    page = etree.fromstring(text.encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    sheets: dict[str, list[Row]] = {}
    if page is None:
        return sheets
    for element in page.iter("br", "p", "div"):
        element.tail = f"\n{element.tail or ''}"
    room = MAX_CELLS
    for table in page.iter("table"):
        if table.find(".//table") is not None:  # it only lays the page out
            continue
        rows = sheets[str(len(sheets) + 1)] = []
        reaching: dict[int, tuple[int, str]] = {}  # column → the last row of its cell, and the text
        for number, row in enumerate(table.iter("tr"), 1):
            reaching = {at: above for at, above in reaching.items() if above[0] >= number}
            column, is_filled = 0, False
            for cell in row.iterchildren("td", "th"):
                while column in reaching:
                    column += 1
                content = "".join(cell.itertext()).replace("\xa0", " ").strip()
                last = number + _span(cell.get("rowspan")) - 1
                for filling in [content] + [""] * (_span(cell.get("colspan")) - 1):
                    reaching[column], column = (last, filling), column + 1
                is_filled |= bool(content)
            room -= (width := max(reaching, default=-1) + 1)
            if room < 0:
                raise Refusal(limits.too_large(Message("files.sheet_sprawls", rows=number, columns=width)))
            if is_filled:
                rows.append((number, [reaching[at][1] if at in reaching else "" for at in range(width)]))
    return sheets


def _span(value: str | None) -> int:
    return min(int(value), MAX_SPAN) if value and re.fullmatch(r"[1-9]\d{0,5}", value) else 1
