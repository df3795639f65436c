"""Tell which rows of a file are those of a known file, and whether the two are evidently one file.

A row is a stored one if every cell is equal, but for row numbers. It is an edit of one only if the two are each
other's sole candidate, stand in the same place and differ little. A row in doubt matches nothing, and is added.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from citu.importers.tables import headers
from citu.model.dates import readings
from citu.model.document import Document

TELLING = 20
"""Characters. Two people seldom write the same text of this length."""
SMALL_EDIT, SMALL_EDIT_ALONE = 0.85, 0.9
"""The likeness of an edited text to the stored one, and the same where no other row vouches for the file."""
SLIP_EVERY = 200
"""Characters for each of which an edit may replace one more."""
EDGE = 8
"""Characters at either end by which an edited text is looked up. Rows from one template share them."""

_FIGURE = re.compile(r"[-+]?\d[\d,]*(?:\.\d+)?[%万萬亿wWkK+]*")
_SERIAL = re.compile(r"(\D*)(\d{1,7})")


class Row(NamedTuple):
    text: str
    cells: dict[str, str]
    """All else that it says: the document's fields by name, and its columns by "." and their name."""

    @classmethod
    def of(cls, document: Document) -> "Row":
        cells = {f".{name}": cell for name, cell in document.columns.items()}
        date = document.date
        if not date and (unread := headers.roles(document.columns).get("date")):
            date = cells.pop(f".{unread[0]}")
        fields = {"id": document.id, "url": document.url, "date": date, "source": document.source}
        fields |= {"category": document.category, "keywords": "\n".join(document.keywords)}
        fields["title"] = document.text and document.title
        return cls(
            document.text or document.title, cells | {name: cell for name, cell in fields.items() if cell}
        )


class Matching:
    """Pairs the rows of a file with those of a known one. Each mapping is index in `new` → index in `old`."""

    def __init__(self, old: Sequence[Row], new: Sequence[Row], *, may_swap_dates: bool = False) -> None:
        self.old, self.new = old, new
        old_names, new_names = ({name for row in rows for name in row.cells} for rows in (old, new))
        serials = {name for name in old_names & new_names if _is_serial(old, new, name)}
        # A001 is no evidence either, but it tells its row from B001.
        self._row_numbers = {name for name in serials if all(row.cells[name].isdigit() for row in new)}
        self._columns = {name for name in old_names | new_names if name.startswith(".")} - self._row_numbers
        dates = {name for name in self._columns if headers.role_of(name) == "date"}
        self._dates_and_numbers = {"date"} | dates | self._row_numbers
        self._has_ids = "id" in old_names & new_names - serials
        self._compared = sorted(old_names & new_names - self._row_numbers)
        self._old_keys, self._new_keys = ([self._key(row) for row in rows] for rows in (old, new))
        self._pairs: dict[int, int] = {}
        self.equal = self._pair(self._old_keys, self._new_keys)
        self.reread = self._pair_by(
            self._loose_key,
            lambda now, was: (
                self._columns_agree(now, was) and (may_swap_dates or _dates_agree(old[was], new[now]))
            ),
            only_unique=False,
        )
        """The same cells in other roles: the file was read with other answers."""
        self.reread |= self._pair_by(
            self._undated_key,
            lambda now, was: self._columns_agree(now, was) and _is_dated_otherwise(old[was], new[now]),
            only_unique=False,
        )
        self._landmarks = self.equal | self.reread
        self.edited: dict[int, int] = {}
        for key in self._edit_keys():
            self.edited |= self._pair_by(key, self._is_edit, only_unique=True)

    def is_evident(self, *, same_name: bool) -> bool:
        """Tell whether the files are one, or copies of one, on more evidence than stock phrases give."""
        old, new = self._old_keys, self._new_keys
        if len(old) == len(new) == len(self.equal) and list(self.equal) == list(self.equal.values()):
            return True
        if same_name and (old == new[: len(old)] or old == new[-len(old) :]):
            return True
        if len(old) == 1 or len(new) == 1:  # a text that is a file of its own may be a row of any table too
            return (same_name or len(old) == len(new)) and self._is_only_row_evident(same_name)
        # A row that the files hold in different numbers, as they do 好评, is no sign that they are one.
        signs = {
            new[now]: self.new[now]
            for now, was in self._pairs.items()
            if self._new_counts[new[now]] == self._old_counts[old[was]]
            and (now not in self.edited or self._is_unmistakable(self.old[was], self.new[now]))
        }
        fewest = min(len(self._old_counts), len(self._new_counts))
        length = sum(len(row.text) + sum(map(len, row.cells.values())) for row in signs.values())
        return 2 * len(signs) >= fewest and (length >= TELLING or (same_name and len(signs) == fewest > 1))

    def telling(self) -> dict[int, int]:
        """Give the equal rows that cannot be equal by chance, as where two days' exports overlap."""

        def tells(now: int, row: Row) -> bool:
            cells = row.cells.keys() - self._row_numbers
            is_own_text = len(row.text) >= TELLING and self._new_counts[self._new_keys[now]] == 1
            return is_own_text or (self._has_ids and "id" in cells) or ("date" in cells and len(cells) > 1)

        return {
            now: was
            for now, was in self.equal.items()
            if not self.differing(now, was) and tells(now, self.new[now])
        }

    def differing(self, now: int, was: int) -> set[str]:
        return self._differing(self.old[was], self.new[now])

    @cached_property
    def _old_counts(self) -> Counter[Hashable]:
        return Counter(self._old_keys)

    @cached_property
    def _new_counts(self) -> Counter[Hashable]:
        return Counter(self._new_keys)

    def _is_only_row_evident(self, same_name: bool) -> bool:
        if self.reread or self.telling():
            return True
        if not (same_name and self.edited and len(self.old) == len(self.new)):
            return False
        (old,), (new,) = self.old, self.new
        is_small = _keeps_facts(old.text, new.text) and likeness(old.text, new.text) >= SMALL_EDIT_ALONE
        return is_small and not self._differing(old, new)

    def _differing(self, old: Row, new: Row) -> set[str]:
        return {name for name, _ in old.cells.items() ^ new.cells.items()} - self._row_numbers

    def _key(self, row: Row) -> Hashable:
        return row.text, *map(row.cells.get, self._compared)

    def _loose_key(self, row: Row) -> Hashable:
        """Give a row's lines whatever cell they stand in, and its date whichever way it is read."""
        date = next(iter(readings(row.cells.get("date", "")).values()), row.cells.get("date", ""))
        parts = sorted(part[-2:] for part in date.split("-"))
        return self._undated_key(row), *parts

    def _undated_key(self, row: Row) -> Hashable:
        """Give each of a row's lines once, as a title may be a column too, and leave out what may be its date."""
        cells = (cell for name, cell in row.cells.items() if name not in self._dates_and_numbers)
        return frozenset("\n".join([row.text, *cells]).split("\n"))

    def _columns_agree(self, now: int, was: int) -> bool:
        old, new = self.old[was].cells, self.new[now].cells
        return all(old[name] == new[name] for name in (old.keys() & new.keys() & self._columns))

    def _edit_keys(self) -> list[Callable[[Row], Hashable]]:
        def without_counts(row: Row) -> Hashable:
            return row.text, *(row.cells.get(name) for name in self._compared if not headers.is_count(name))

        if len(self.old) == len(self.new) == 1:
            return [lambda _: True]
        return [
            lambda row: row.cells.get("id") if self._has_ids else None,
            lambda row: row.cells.get("url"),
            without_counts,
            lambda row: row.text,
            lambda row: row.text[:EDGE],
            lambda row: row.text[-EDGE:],
        ]

    def _is_edit(self, now: int, was: int) -> bool:
        """Tell whether a row's text changed a little, or the cells beside a text that stayed."""
        old, new = self.old[was], self.new[now]
        changed = self._changed(old, new)
        if self._is_unmistakable(old, new):
            return True
        if changed & {"id", "url", "date"}:
            return False
        if self._share_id(old, new):
            return likeness(old.text, new.text) >= SMALL_EDIT
        if any(map(headers.is_identity, changed)) or not self._keeps_place(now, was):
            return False
        if old.text != new.text:
            return (
                not changed
                and _keeps_facts(old.text, new.text)
                and likeness(old.text, new.text) >= SMALL_EDIT
            )
        if len(new.text) < TELLING:
            return "date" in new.cells and _are_counts(new, changed)
        # A status or a category is one that other rows have too. A value of the row's own names someone else.
        own = {name for name in changed if all((name, r.cells[name]) not in self._common for r in (old, new))}
        return _are_counts(new, own)

    @cached_property
    def _common(self) -> set[tuple[str, str]]:
        """The cells that several rows of a file have."""
        counts = (
            Counter(cell for row in rows for cell in row.cells.items()) for rows in (self.old, self.new)
        )
        return {cell for counted in counts for cell, count in counted.items() if count > 1}

    def _is_unmistakable(self, old: Row, new: Row) -> bool:
        """Tell whether a row with other cells is a stored one wherever it stands, by its long text or its id."""
        if old.text != new.text or len(new.text) < TELLING:
            return old.text == new.text and self._share_id(old, new) and "date" not in self._changed(old, new)
        changed = self._changed(old, new)
        return self._share_id(old, new) or (not changed & {"id", "date"} and _are_counts(new, changed))

    def _share_id(self, old: Row, new: Row) -> bool:
        return self._has_ids and "id" in new.cells and old.cells.get("id") == new.cells["id"]

    def _changed(self, old: Row, new: Row) -> set[str]:
        """Name the cells that both rows fill, and fill differently."""
        changed = self._differing(old, new) & old.cells.keys() & new.cells.keys()
        return changed - {"date"} if "date" in changed and _dates_agree(old, new) else changed

    def _keeps_place(self, now: int, was: int) -> bool:
        """Tell whether the same unchanged row stands before or after both. New rows come where none has left."""
        old, new = self._landmark_places
        at_old, at_new = bisect(old, was), bisect(new, now)
        before = [self._landmarks[at] for at in new[max(at_new - 1, 0) : at_new]] == old[
            max(at_old - 1, 0) : at_old
        ]
        return before or [self._landmarks[at] for at in new[at_new : at_new + 1]] == old[at_old : at_old + 1]

    @cached_property
    def _landmark_places(self) -> tuple[list[int], list[int]]:
        return sorted(self._landmarks.values()), sorted(self._landmarks)

    def _pair_by(
        self, key: Callable[[Row], Hashable], fits: Callable[[int, int], bool], *, only_unique: bool
    ) -> dict[int, int]:
        if len(self._pairs) == min(len(self.old), len(self.new)):
            return {}
        taken = set(self._pairs.values())
        old = [key(row) if only_unique or at not in taken else None for at, row in enumerate(self.old)]
        new = [key(row) if only_unique or at not in self._pairs else None for at, row in enumerate(self.new)]
        if only_unique:
            old, new = _unique(old), _unique(new)
        return self._pair(old, new, fits)

    def _pair(
        self, old: Sequence[Hashable], new: Sequence[Hashable], fits: Callable[[int, int], bool] | None = None
    ) -> dict[int, int]:
        """Pair the rows that are left by their keys, in their order."""
        taken = set(self._pairs.values())
        waiting: dict[Hashable, list[int]] = defaultdict(list)
        for was in reversed(range(len(old))):
            if old[was] and was not in taken:
                waiting[old[was]].append(was)
        pairs = {}
        for now, key in enumerate(new):
            queue = None if now in self._pairs else waiting.get(key)
            if queue and (fits is None or fits(now, queue[-1])):
                pairs[now] = queue.pop()
        self._pairs |= pairs
        return pairs


def likeness(one: str, other: str) -> float:
    """Give the share of their pairs of characters that two texts have in common."""
    size = 4 if one.isascii() else 2  # any two English texts share most pairs of letters
    first, second = (Counter(text[at : at + size] for at in range(len(text))) for text in (one, other))
    return 2 * (first & second).total() / (len(one) + len(other))


def _unique(keys: list[Hashable]) -> list[Hashable]:
    counts = Counter(keys)
    return [key if counts[key] == 1 else None for key in keys]


def _is_serial(old: Sequence[Row], new: Sequence[Row], name: str) -> bool:
    """Tell whether a cell merely counts the rows from the start, as it does again in every other file."""
    for rows in (old, new):
        numbers = []
        for row in rows:
            found = _SERIAL.fullmatch(row.cells.get(name, ""))
            if not found or (found[1] and name != "id"):
                return False
            numbers.append(int(found[2]))
        if min(numbers) > 1 or max(numbers) > 2 * len(rows):  # rows that were left out leave gaps
            return False
    return numbers == sorted(set(numbers))  # stored rows keep the numbers that they came with, in any order


def _are_counts(row: Row, names: set[str]) -> bool:
    """Tell whether the cells are counts. That takes a column's name, as a user's number looks like one."""
    return all(headers.is_count(name) and _FIGURE.fullmatch(row.cells[name]) for name in names)


def _is_dated_otherwise(old: Row, new: Row) -> bool:
    """Tell whether two rows differ in their date only because it was taken from another of their columns."""

    def is_in(row: Row, cells: Iterable[str]) -> bool:
        date = row.cells.get("date")
        return any(date == cell or date in readings(cell).values() for cell in cells)

    def has_moved(one: Row, other: Row) -> bool:
        return is_in(one, (cell for name, cell in other.cells.items() if name not in one.cells))

    def is_from_a_column(row: Row) -> bool:
        return "date" not in row.cells or is_in(row, (c for name, c in row.cells.items() if name != "date"))

    return has_moved(old, new) or has_moved(new, old) or (is_from_a_column(old) and is_from_a_column(new))


def _dates_agree(old: Row, new: Row) -> bool:
    """Tell whether the dates are equal, or one is a cell such as 03/05/2024 that may be read as the other."""
    one, other = old.cells.get("date", ""), new.cells.get("date", "")
    return one == other or one in readings(other).values() or other in readings(one).values()


def _keeps_facts(old: str, new: str) -> bool:
    """Tell whether no number was replaced, and no more characters than a slip of the pen.

    Another number, name or place is how one notice differs from the next.
    """
    numbers = (re.findall(r"\d+", text) for text in (old, new))
    return not _replaced(*numbers) and _replaced(old, new) <= 1 + len(old) // SLIP_EVERY


def _replaced(old: Iterable[str], new: Iterable[str]) -> int:
    """Count the items that gave way to others. What was only added or only dropped counts for nothing."""
    before, after = Counter(old), Counter(new)
    return min((before - after).total(), (after - before).total())
