"""Write .csv and .xlsx, in which no cell is a formula."""

import csv
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from citu.exports import tables
from citu.exports.cells import cell, printable
from citu.exports.scope import ExportScope
from citu.model.errors import UserError
from citu.model.headings import chinese
from citu.model.languages import Language
from citu.model.messages import Message

SHEET_ROWS = 1_048_575
"""Excel's limit, less the header."""
_WIDTHS = {"title": 50, "label": 34, "label_path": 60, "region_label": 30, "phrase": 24, "id": 20, "url": 30}
_WIDTHS |= {"keyphrases": 50, "phrases": 80, "text": 80, "theme": 24, "themes": 30, "query": 50}
_WIDTHS |= {chinese(field): width for field, width in _WIDTHS.items()}
_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)\s*[-+=@＝＋－＠]")
"""What a spreadsheet would start to compute. A negative number is harmless."""


def write_csv(scope: ExportScope, file: Path) -> None:
    # Without the byte order mark, Chinese Excel reads the file as GBK.
    with file.open("w", encoding="utf-8-sig", newline="") as stream:
        csv.writer(stream).writerows(
            [_inert(value) if isinstance(value, str) else value for value in row]
            for row in (tables.documents if scope.atlas.unit == "document" else tables.passages)(scope)
        )


def _inert(text: str) -> str:
    text = printable(text)
    return cell(f"'{text}" if _FORMULA.match(text) else text)


def write_xlsx(scope: ExportScope, file: Path) -> None:
    from xlsxwriter import Workbook
    from xlsxwriter.exceptions import FileCreateError

    if len(scope.numbers) > SHEET_ROWS:
        raise UserError("export.sheet_full", most=SHEET_ROWS)
    sheets = {
        "regions": tables.regions(scope),
        "phrases": tables.phrases(scope),
        "documents": tables.documents(scope),
    }
    if scope.atlas.unit != "document":
        sheets[f"{scope.atlas.unit}s"] = tables.passages(scope)
    if scope.themes:
        sheets["themes"] = tables.themes(scope)
    try:
        with Workbook(file, {"constant_memory": True, "tmpdir": file.parent, "use_zip64": True}) as book:
            for name, rows in sheets.items():
                _fill(book, _sheet(name, "zh" if scope.has_chinese_headings else "en"), rows)
    except FileCreateError as error:
        raise error.args[0] from None  # the system's own error, such as a full disk


def view_workbook(
    rows: Sequence[Sequence[Mapping[str, Any]]], about: Sequence[str], language: Language = "en"
) -> bytes:
    """Make the workbook of one chart or table. A cell has its `value`, and may have a `format` and a `fill`.

    What it is `about` stands on a second sheet, so that the first can be sorted and charted as it is.
    """
    from xlsxwriter import Workbook

    with Workbook(file := BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet(_sheet("table", language))
        sheet.freeze_panes(1, 1)
        sheet.set_row(0, None, book.add_format({"bold": True, "bottom": 1}))

        @cache
        def style(kind: str | None, fill: str | None) -> Any:
            number = {"num_format": "0.0%"} if kind == "share" else {}
            return book.add_format(number | ({"bg_color": fill} if fill else {}))

        widths: dict[int, int] = {}
        for number, row in enumerate(rows[: SHEET_ROWS + 1]):
            for column, given in enumerate(row):
                if isinstance(value := given.get("value"), str):
                    _write_text(sheet, number, column, text := cell(value))
                    widths[column] = max(widths.get(column, 8), _places(text))
                elif value is not None:
                    sheet.write_number(number, column, value, style(given.get("format"), given.get("fill")))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, 60))
        notes = book.add_worksheet(_sheet("about", language))
        for number, line in enumerate(about):
            _write_text(notes, number, 0, cell(line))
    return file.getvalue()


def _places(text: str) -> int:
    return len(text.encode("gbk", "replace"))  # two bytes for the characters that take two places


def _sheet(name: str, language: Language) -> str:
    return Message(f"headings.sheet_{name}").worded(language)


def _fill(book: Any, name: str, rows: Iterator[tables.Row]) -> None:
    sheet = book.add_worksheet(name)
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, book.add_format({"bold": True, "bottom": 1}))
    # Rows would otherwise grow as tall as their texts once edited.
    sheet.set_default_row(18)
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if number == 0:
                sheet.set_column(column, column, _WIDTHS.get(str(value), max(12, _places(str(value)) + 4)))
            if isinstance(value, str):
                _write_text(sheet, number, column, cell(value))
            elif value is not None:
                sheet.write_number(number, column, value)
    sheet.autofilter(0, 0, min(number, SHEET_ROWS), len(row) - 1)


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped. In pieces, it is escaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(row, column, text)
