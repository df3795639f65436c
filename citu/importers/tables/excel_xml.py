"""Excel 2003's XML, which services hand out under the suffix .xls."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from citu.importers.files import limits
from citu.importers.files.packages import parse_xml
from citu.importers.files.problems import Refusal
from citu.importers.tables.rows import Row
from citu.model.messages import Message

if TYPE_CHECKING:
    from lxml.etree import _Element

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"

_SS = f"{{{NAMESPACE}}}"


def xml_sheets(text: str, max_cells: int) -> dict[str, list[Row] | None]:
    """Give each sheet's filled rows, or None for a hidden one. Raises SyntaxError or ValueError for damage."""
    sheets: dict[str, list[Row] | None] = {}
    for place, sheet in enumerate(parse_xml(text).iter(f"{_SS}Worksheet"), 1):
        rows = []
        for number, cells in _filled(sheet):
            max_cells -= (width := max(cells))
            if max_cells < 0:
                raise Refusal(limits.too_large(Message("files.sheet_sprawls", rows=number, columns=width)))
            rows.append((number, [cells.get(at, "") for at in range(1, width + 1)]))
        is_hidden = "Hidden" in (sheet.findtext("{*}WorksheetOptions/{*}Visible") or "")
        sheets[sheet.get(f"{_SS}Name", str(place))] = None if rows and is_hidden else rows
    return sheets


def _filled(sheet: "_Element") -> Iterator[tuple[int, dict[int, str]]]:
    """Give each row's number and its texts by column. A cell that is merged down belongs to each of its rows."""
    reaching: dict[int, tuple[int, str]] = {}  # column → the last row of its cell, and the text
    number = 0
    for row in sheet.iter(f"{_SS}Row"):
        number, column = int(row.get(f"{_SS}Index", number + 1)), 0
        reaching = {at: cell for at, cell in reaching.items() if cell[0] >= number}
        for cell in row.iterchildren(f"{_SS}Cell"):
            column = max(int(cell.get(f"{_SS}Index", 0)), column + 1)
            data = cell.find(f"{_SS}Data")
            if data is not None and (content := "".join(data.itertext()).strip()):
                reaching[column] = number + int(cell.get(f"{_SS}MergeDown", 0)), content
            column += abs(int(cell.get(f"{_SS}MergeAcross", 0)))
        if reaching:
            yield number, {at: content for at, (_, content) in reaching.items()}
