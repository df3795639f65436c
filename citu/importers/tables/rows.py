"""Find a table's header, and read the rows below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Place, Problem
from citu.importers.tables import headers, own_exports
from citu.importers.tables.columns import Record, read_records
from citu.importers.tables.roles import is_prose
from citu.model.dates import readings
from citu.model.document import Document
from citu.model.headings import fields_of
from citu.model.messages import Message
from crawler.decoding import LOST, UNDECODED

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells without the spaces around them."""

HEAD = 40
"""Filled rows among which the header is looked for."""
_VALUE = re.compile(r"https?://|[A-Za-z]{0,3}[-+¥$]?\d[\d\W年月日时分秒T]*$")


def read_table(
    rows: Iterable[Row | Problem], settings: ReadSettings, *, delimiter: str = ""
) -> Iterator[Document | Problem]:
    """`delimiter` is what parted the cells, if they were lines of text."""
    filled = (row for row in rows if isinstance(row, Problem) or any(row[1]))
    head = list(islice(filled, HEAD))
    whole = [row for row in head if not isinstance(row, Problem)]
    at = find_header([cells for _, cells in whole], settings)
    captions = [cells for _, cells in whole[: at or 0]]
    if at is None:
        header = [""] * usual_width([cells for _, cells in whole]) if delimiter else []
    else:
        above = head[: head.index(whole[at])]
        header, head = (
            fields_of(whole[at][1]),
            [row for row in above if isinstance(row, Problem)] + head[len(above) + 1 :],
        )
    body = (row for row in chain(head, filled) if isinstance(row, Problem) or row[1] not in captions)
    return read_records(_records(header, body, delimiter), settings)


def known_header(rows: Sequence[list[str]], settings: ReadSettings) -> int | None:
    """The row with the most names that citu knows or the user gave, among them a text's or a title's."""
    wishes = {headers.plain(wish) for wish in settings.text_column if not wish.isdigit()}
    best, most = None, 0
    for at, cells in enumerate(rows):
        short = [cell for cell in cells if 0 < len(cell) <= headers.MAX_LENGTH]
        found = set(headers.roles(short))
        if wishes and wishes & set(map(headers.plain, short)):
            found.add("wished")
        if found & {"text", "title", "wished"} and len(found) > most and not _is_data(rows, at):
            best, most = at, len(found)
        if most > 2:  # a later one opens the next of several pasted tables
            break
    return best


def _is_data(rows: Sequence[list[str]], at: int) -> bool:
    """Whether a row only happens to spell a column's name, as the value 文本 in a column of types does."""
    cells = rows[at]
    if all(sum(map(bool, above)) < sum(map(bool, cells)) for above in rows[:at]):
        return False
    named = [column for column, cell in enumerate(cells) if headers.role_of(cell) in ("text", "title")]
    others = [row for row in rows if row != cells]
    recurs = any(row[column : column + 1] == [cells[column]] for row in others for column in named)
    return recurs or any(map(_is_sentence, cells))


def _is_sentence(cell: str) -> bool:
    return len(cell) > headers.MAX_LENGTH or cell.endswith(("。", "！"))


def find_header(rows: Sequence[list[str]], settings: ReadSettings) -> int | None:
    """Find the header among a table's first rows. Gives None where they are all data."""
    if not rows:
        return None
    widths = [sum(map(bool, cells)) for cells in rows]
    usual = sorted(widths)[len(widths) * 3 // 4]
    known = known_header(rows, settings)
    # "标题: 三月舆情" above a wide table is no header.
    if known is not None and (2 * widths[known] > usual or len(headers.roles(rows[known])) > 1):
        return known
    # pandas gives its index, the first column, no name.
    at = next(
        at for at, width in enumerate(widths) if 2 * width > usual or (width + 1 == usual and not rows[at][0])
    )
    return at if _is_header(rows[at], rows[at + 1 :]) else None


def _is_header(cells: list[str], below: Sequence[list[str]]) -> bool:
    """Tell whether a row without a known name is a header. In doubt it is data, which loses nothing."""
    if any(_is_sentence(cell) or (is_prose(cell) and not cell.endswith(("？", "?"))) for cell in cells):
        return False  # but a survey names its columns by its questions
    columns = [
        (cell, values)
        for at, cell in enumerate(cells)
        if (cell or at == 0) and (values := [row[at] for row in below if any(row[at : at + 1])])
    ]
    # For each column of numbers, dates or links, whether its first cell is one too.
    alike = [_is_value(cell) for cell, values in columns if _mostly(map(_is_value, values))]
    names = sum(headers.is_name(cell) and cell not in values for cell, values in columns)
    if names > any(alike) or (alike and not any(alike)):
        return True
    if any(alike) or any(cell in values for cell, values in columns) or len(columns) < 2:
        return 2 * sum(alike) < len(alike)
    return (
        all(cell.isascii() and len(cell.split()) <= 3 for cell in cells)
        or all(cell.endswith(("？", "?")) for cell in cells)
        or sum(not is_prose(cell) and _mostly(map(is_prose, values)) for cell, values in columns) > 1
        or any(4 * len(set(values)) <= len(values) for _, values in columns)  # it is none of a few categories
    )


def _is_value(cell: str) -> bool:
    return bool(_VALUE.match(cell) or readings(cell))


def _mostly(verdicts: Iterable[object]) -> bool:
    found = list(map(bool, verdicts))
    return 4 * sum(found) >= 3 * len(found)


def usual_width(rows: Sequence[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def _records(header: list[str], rows: Iterable[Row | Problem], delimiter: str) -> Iterator[Record | Problem]:
    names, is_first, given = _names(header), True, set(filter(None, header))
    anchor = next((name for name in header if headers.role_of(name) in ("title", "text")), None)
    is_export = own_exports.is_export(header)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        place, cells = Place("files.row", row[0]), row[1]
        if cells[0].startswith(
            "\ufeff"
        ):  # the mark of a file that was appended, which hides a quote after it
            cells = [cells[0].lstrip("\ufeff").strip('"'), *cells[1:]]
        # Exports that were pasted together repeat the header, and CNKI gives each kind of paper its own.
        if _repeats(header, cells) or (is_export and fields_of(cells) == header):
            continue
        if (len(given) > 1 and given.issubset(cells)) or (anchor in cells and len(headers.roles(cells)) > 2):
            header, names, is_export = cells, _names(cells), own_exports.is_export(cells)
            continue
        if any(cells[len(names) :]):
            if not delimiter:
                names = _names(header + [""] * (len(cells) - len(header)))
            elif len(names) == 1:
                cells = [delimiter.join(cells)]
            else:
                yield Problem(Message("files.too_many_cells", cells=len(cells), columns=len(names))).at(place)
                continue
        if is_first:  # it names every column, in their order
            cells, is_first = cells + [""] * (len(names) - len(cells)), False
        record = dict(zip(names, cells, strict=False))
        if len(header) < len(names) or "" in header:  # a column without a name is one only where it is filled
            record = {
                name: cell
                for at, (name, cell) in enumerate(record.items())
                if cell or any(header[at : at + 1])
            }
        yield place, record


def _repeats(header: list[str], cells: list[str]) -> bool:
    """Tell whether a row is the header again. A column without a name may go on counting the rows."""
    for name, cell in zip(header, cells, strict=False):
        if name and len(cell) > 2 * len(name):
            return False
    return any(header) and all(
        headers.plain(cell) == headers.plain(name) if name else not cell or (at == 0 and cell.isdigit())
        for at, (name, cell) in enumerate(zip_longest(header, cells, fillvalue=""))
    )


def _names(header: list[str]) -> list[str]:
    """A name of its own for each column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.replace(UNDECODED, LOST).split()) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
