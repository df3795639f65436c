"""Write .csv and .xlsx, in which no cell is a formula."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from citu.exports import tables
from citu.exports.cells import cell, printable
from citu.exports.scope import ExportScope
from citu.exports.workbook import SHEET_ROWS, places, write_sheets, write_text
from citu.model.errors import UserError
from citu.model.languages import Language
from citu.model.messages import Message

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
    language: Language = "zh" if scope.has_chinese_headings else "en"
    weights = [{"regions": 0, "themes": 0, "phrases": 1}.get(name, 3) for name in sheets]
    write_sheets(file, {_sheet(name, language): rows for name, rows in sheets.items()}, weights)


def view_workbook(
    rows: Sequence[Sequence[Mapping[str, Any]]], about: Sequence[str], language: Language = "en"
) -> bytes:
    """Make the workbook of one chart or table. A cell has its `value`, and may have a `format` and a `fill`.

    What it is `about` stands on a second sheet, so that the first can be sorted and charted as it is.
    """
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
                    write_text(sheet, number, column, text := cell(value))
                    widths[column] = max(widths.get(column, 8), places(text))
                elif value is not None:
                    sheet.write_number(number, column, value, style(given.get("format"), given.get("fill")))
        for column, width in widths.items():
            sheet.set_column(column, column, min(width + 2, 60))
        notes = book.add_worksheet(_sheet("about", language))
        for number, line in enumerate(about):
            write_text(notes, number, 0, cell(line))
    return file.getvalue()


def _sheet(name: str, language: Language) -> str:
    return Message(f"headings.sheet_{name}").worded(language)
