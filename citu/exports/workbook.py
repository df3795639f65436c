"""Write a workbook of long sheets. XlsxWriter makes its frame, and the rows are streamed into that.

XlsxWriter would take three times as long over the rows, and cannot be stopped while it packs them.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from citu.exports.cells import cell
from citu.exports.tables import Row
from citu.model.headings import chinese
from citu.store import watching

SHEET_ROWS = 1_048_575
"""Excel's limit, less the header."""
ROW_HEIGHT = 18
"""Points. Rows would otherwise grow as tall as their texts once edited."""
BLOCK = 2**20
_WIDTHS = {"title": 50, "label": 34, "label_path": 60, "region_label": 30, "phrase": 24, "id": 20, "url": 30}
_WIDTHS |= {"keyphrases": 50, "phrases": 80, "text": 80, "theme": 24, "themes": 30, "query": 50}
_WIDTHS |= {chinese(field): width for field, width in _WIDTHS.items()}
_ESCAPE = re.compile("_(?=x[0-9a-fA-F]{4}_)")
"""Excel reads _x0041_ as A."""


class _Sheet(NamedTuple):
    header: Row
    rows: int
    body: IO[bytes]


def write_sheets(file: Path, tables: Mapping[str, Iterable[Row]], weights: Sequence[float]) -> None:
    """Write each table, whose first row is its header, under its name. `weights` tell how long each takes."""
    with ExitStack() as bodies:
        sheets, done = {}, 0.0
        for (name, rows), weight in zip(tables.items(), weights, strict=True):
            with watching.stage(None, done, done := done + 0.7 * weight / sum(weights)):
                sheets[name] = _sheet(rows, bodies.enter_context(TemporaryFile(dir=file.parent)))
        with watching.stage(None, done, 1):
            _pack(file, sheets)


def write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)


def places(text: str) -> int:
    return len(text.encode("gbk", "replace"))  # two bytes for the characters that take two places


def _sheet(table: Iterable[Row], body: IO[bytes]) -> _Sheet:
    rows = iter(table)
    header, number = next(rows), 1
    letters = list(map(xl_col_to_name, range(len(header))))
    for number, row in zip(range(2, SHEET_ROWS + 2), rows, strict=False):
        watching.advance()
        cells = [
            f'<c r="{letter}{number}" t="inlineStr"><is><t xml:space="preserve">{_escaped(value)}</t></is></c>'
            if isinstance(value, str)
            else f'<c r="{letter}{number}"><v>{value}</v></c>'
            for letter, value in zip(letters, row, strict=True)
            if value is not None and value != ""
        ]
        body.write(f'<row r="{number}" ht="{ROW_HEIGHT}" customHeight="1">{"".join(cells)}</row>'.encode())
    return _Sheet(header, number, body)


def _escaped(text: str) -> str:
    text = cell(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return _ESCAPE.sub("_x005F_", text) if "_x" in text else text


def _frame(sheets: Mapping[str, _Sheet]) -> ZipFile:
    """Make the workbook with nothing but its headers."""
    with Workbook(frame := BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for name, (header, rows, _) in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_row(0, None, bold)
            sheet.set_default_row(ROW_HEIGHT)
            for column, heading in enumerate(map(str, header)):
                sheet.set_column(column, column, _WIDTHS.get(heading, max(12, places(heading) + 4)))
                write_text(sheet, 0, column, cell(heading))
            sheet.autofilter(0, 0, rows - 1, len(header) - 1)
    return ZipFile(frame)


def _pack(file: Path, sheets: Mapping[str, _Sheet]) -> None:
    parts = {f"xl/worksheets/sheet{number}.xml": sheet for number, sheet in enumerate(sheets.values(), 1)}
    total, done = sum(sheet.body.tell() for sheet in sheets.values()), 0
    with _frame(sheets) as frame, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as book:
        for name in frame.namelist():
            if not (sheet := parts.get(name)):
                book.writestr(name, frame.read(name))
                continue
            head, end, foot = frame.read(name).partition(b"</sheetData>")
            corner = f"{xl_col_to_name(len(sheet.header) - 1)}{sheet.rows}".encode()
            with book.open(name, "w", force_zip64=sheet.body.tell() > 2**30) as part:
                part.write(re.sub(rb'(?<=<dimension ref=")[^"]*', b"A1:" + corner, head))
                sheet.body.seek(0)
                while block := sheet.body.read(BLOCK):
                    watching.advance((done := done + part.write(block)) / total)
                part.write(end + foot)
