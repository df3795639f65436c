"""Find a table's header, and read the rows below it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Problem
from citu.importers.tables import headers
from citu.importers.tables.columns import Record, is_prose, read_records
from citu.model.document import Document

Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells without the spaces around them."""

HEAD = 40
"""Filled rows among which the header is looked for."""


def read_table(
    rows: Iterable[Row | Problem], settings: ReadSettings, *, place: str = "row", delimiter: str = ""
) -> Iterator[Document | Problem]:
    """`delimiter` is what parted the cells, if they were lines of text."""
    filled = (row for row in rows if isinstance(row, Problem) or any(row[1]))
    head = list(islice(filled, HEAD))
    whole = [row for row in head if not isinstance(row, Problem)]
    at = find_header([cells for _, cells in whole], settings)
    if at is None:
        header = [""] * usual_width([cells for _, cells in whole]) if delimiter else []
    else:
        header, head = whole[at][1], head[head.index(whole[at]) + 1 :]
    return read_records(_records(header, chain(head, filled), place, delimiter), settings)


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
    """None where the rows are all data."""
    if not rows:
        return None
    widths = [sum(map(bool, cells)) for cells in rows]
    usual = sorted(widths)[len(widths) * 3 // 4]
    known = known_header(rows, settings)
    # "标题: 三月舆情" above a wide table is no header.
    if known is not None and (2 * widths[known] > usual or len(headers.roles(rows[known])) > 1):
        return known
    at = next(at for at, width in enumerate(widths) if 2 * width > usual)
    if any(map(_is_sentence, rows[at])):
        return None
    if any(is_prose(cell) and not cell.endswith(("？", "?")) for cell in rows[at]):  # a survey's question
        return None
    if usual == 1 and 2 * sum(is_prose("".join(cells)) for cells in rows[at + 1 :]) < len(rows) - at:
        return None  # short texts, the first of which is as good as the others
    return at


def usual_width(rows: Sequence[list[str]]) -> int:
    return Counter(map(len, rows)).most_common(1)[0][0] if rows else 0


def _records(
    header: list[str], rows: Iterable[Row | Problem], place: str, delimiter: str
) -> Iterator[Record | Problem]:
    names, is_first = _names(header), True
    anchor = next((name for name in header if headers.role_of(name) in ("title", "text")), None)
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        number, cells = row
        # Exports that were pasted together repeat the header, and CNKI gives each kind of paper its own.
        if cells == header or (anchor in cells and len(headers.roles(cells)) > 2):
            header, names = cells, _names(cells)
            continue
        if any(cells[len(names) :]):
            if not delimiter:
                names = _names(header + [""] * (len(cells) - len(header)))
            elif len(names) == 1:
                cells = [delimiter.join(cells)]
            else:
                yield Problem(
                    f"{place} {number}: it has {len(cells)} cells for {len(names)} columns. "
                    "Put quotes around a cell that holds the separator"
                )
                continue
        if is_first:  # it names every column, in their order
            cells, is_first = cells + [""] * (len(names) - len(cells)), False
        record = {
            name: cell
            for column, (name, cell) in enumerate(zip(names, cells, strict=False))
            if cell or any(header[column : column + 1])
        }
        yield f"{place} {number}", record


def _names(header: list[str]) -> list[str]:
    """A name of its own for each column."""
    names: dict[str, None] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        while name in names:
            name = f"{name} {number}"
        names[name] = None
    return list(names)
