"""Tell which rows of a file are those of a known file, and whether the two are evidently one file.

A row is a stored one if every cell is equal, but for row numbers. It is an edit of one only if the two are each
other's sole candidate, stand in the same place and differ little. A row in doubt matches nothing, and is added.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from citu.importers.storing.fingerprints import END, START, TEXT, Fingerprints, Keys, Row
from citu.importers.tables import headers
from citu.model import dates
from citu.store import watching

Ints = NDArray[np.integer[Any]]

EQUAL, REREAD, EDITED = 1, 2, 3
"""How a row may be a stored one. REREAD has the same cells in other roles: the file was read with other answers."""
PART = 100_000
"""Rows that are looked up at a time, to spare the memory."""
TELLING = 20
"""Characters. Two people seldom write the same text of this length."""
SMALL_EDIT, SMALL_EDIT_ALONE = 0.85, 0.9
"""The likeness of an edited text to the stored one, and the same where no other row vouches for the file."""
SLIP_EVERY = 200
"""Characters for each of which an edit may replace one more."""

_FIGURE = re.compile(r"[-+]?\d[\d,]*(?:\.\d+)?[%万萬亿wWkK+]*")
readings = lru_cache(maxsize=2**12)(dates.readings)


class Matching:
    """Pairs the rows of a file with those of a known one. `now` is an index in `new`, and `was` one in `old`.

    Each is read through once. After that only the rows that differ are looked at, so neither need be in memory.
    """

    def __init__(self, old: Sequence[Row], new: Sequence[Row], *, may_swap_dates: bool = False) -> None:
        self.old, self.new = old, new
        with watching.stage(None, 0, 0.5):
            before = Fingerprints(old)
        with watching.stage(None, 0.5, 0.9):
            after = Fingerprints(new)
        self._prints = before, after
        # Stored rows keep the numbers that they came with, in any order.
        serials = {name for name, one in after.serials.items() if one.rises and name in before.serials}
        # A001 is no evidence either, but it tells its row from B001.
        self._row_numbers = {name for name in serials if after.serials[name].is_bare}
        self._names = (before.names | after.names) - self._row_numbers
        self._columns = {name for name in self._names if name.startswith(".")}
        date_columns = {name for name in self._columns if headers.role_of(name) == "date"}
        self._dates_and_numbers = {"date"} | date_columns | self._row_numbers
        self._has_ids = "id" in before.names & after.names - serials
        self._compared = before.names & after.names - self._row_numbers
        self._was, self._how = np.full(len(new), -1, np.int32), np.zeros(len(new), np.uint8)
        self._common: dict[str, list[NDArray[np.bool_]]] = {}
        self._old_keys, self._new_keys = self._keys({TEXT, *self._compared})
        self._pair(
            np.arange(len(old), dtype=np.int32), self._old_keys, range(len(new)), self._new_keys, EQUAL
        )
        self._pair_reread(self._loose_key, lambda old, new: may_swap_dates or _dates_agree(old, new))
        self._pair_reread(self._undated_key, _is_dated_otherwise)
        for names in self._edit_keys():
            self._pair_edited(names)

    def pairs(self, how: int) -> Iterator[tuple[int, int]]:
        found = np.flatnonzero(self._how == how)
        return zip(found.data, self._was[found].data, strict=True)

    def pair_in_order(self) -> None:
        """Pair what is left of the very same bytes read with other answers, where no row has come or gone."""
        if len(self.old) == len(self.new):
            self._how[self._how == EDITED] = 0
            old, new = self._free()
            self._was[new], self._how[new] = old, REREAD

    @cached_property
    def is_alike(self) -> bytes:
        """Now → whether nothing `differing` is to be found between it and the row that it is equal to."""
        if self._names == self._compared:
            return bytes(self._how == EQUAL)
        old, new = self._keys(self._names)
        return bytes((self._how == EQUAL) & (old[self._was] == new))

    def is_evident(self, *, same_name: bool) -> bool:
        """Tell whether the files are one, or copies of one, on more evidence than stock phrases give."""
        old, new = self._old_keys, self._new_keys
        if np.array_equal(old, new):
            return True
        if same_name and (np.array_equal(old, new[: len(old)]) or np.array_equal(old, new[-len(old) :])):
            return True
        if len(old) == 1 or len(new) == 1:  # a text that is a file of its own may be a row of any table too
            return (same_name or len(old) == len(new)) and self._is_only_row_evident(same_name)
        # A row that the files hold in different numbers, as they do 好评, is no sign that they are one.
        is_sign = (self._how > 0) & (_counts(new) == _counts(old)[self._was])
        for now, was in self.pairs(EDITED):
            watching.advance()
            is_sign[now] = is_sign[now] and self._is_unmistakable(self.old[was], self.new[now])
        signs, fewest = _distinct(new[is_sign]), min(_distinct(old), _distinct(new))
        if 2 * signs < fewest:
            return False
        lengths: dict[int, int] = {}
        for now in np.flatnonzero(is_sign).data:
            if new[now] not in lengths:
                row = self.new[now]
                lengths[new[now]] = len(row.text) + sum(map(len, row.cells.values()))
                if sum(lengths.values()) >= TELLING:
                    return True
        return same_name and signs == fewest > 1

    def telling(self) -> Iterator[tuple[int, int]]:
        """Give the equal rows that cannot be equal by chance, as where two days' exports overlap."""
        counts = _counts(self._new_keys)

        def tells(now: int, row: Row) -> bool:
            watching.advance()
            cells = row.cells.keys() - self._row_numbers
            is_own_text = len(row.text) >= TELLING and counts[now] == 1
            return is_own_text or (self._has_ids and "id" in cells) or ("date" in cells and len(cells) > 1)

        return (
            (now, was) for now, was in self.pairs(EQUAL) if self.is_alike[now] and tells(now, self.new[now])
        )

    def differing(self, now: int, was: int) -> set[str]:
        return self._differing(self.old[was], self.new[now])

    def _is_only_row_evident(self, same_name: bool) -> bool:
        if REREAD in self._how or any(self.telling()):
            return True
        if not (same_name and EDITED in self._how and len(self.old) == len(self.new)):
            return False
        (old,), (new,) = self.old, self.new
        is_small = _keeps_facts(old.text, new.text) and likeness(old.text, new.text) >= SMALL_EDIT_ALONE
        return is_small and not self._differing(old, new)

    def _differing(self, old: Row, new: Row) -> set[str]:
        return {name for name, _ in old.cells.items() ^ new.cells.items()} - self._row_numbers

    def _keys(self, names: Collection[str]) -> list[Keys]:
        return [prints.keys(names) for prints in self._prints]

    def _loose_key(self, row: Row) -> Hashable:
        """Give a row's lines whatever cell they stand in, and its date whichever way it is read."""
        date = next(iter(readings(row.cells.get("date", "")).values()), row.cells.get("date", ""))
        parts = sorted(part[-2:] for part in date.split("-"))
        return self._undated_key(row), *parts

    def _undated_key(self, row: Row) -> Hashable:
        """Give each of a row's lines once, as a title may be a column too, and leave out what may be its date."""
        cells = (cell for name, cell in row.cells.items() if name not in self._dates_and_numbers)
        return frozenset("\n".join([row.text, *cells]).split("\n"))

    def _columns_agree(self, old: Row, new: Row) -> bool:
        shared = old.cells.keys() & new.cells.keys() & self._columns
        return all(old.cells[name] == new.cells[name] for name in shared)

    def _edit_keys(self) -> list[set[str]]:
        """List what an edited row is looked up by, the surest first. Lone rows need nothing."""
        if len(self.old) == len(self.new) == 1:
            return [set()]
        without_counts = {TEXT, *(name for name in self._compared if not headers.is_count(name))}
        return [*([{"id"}] if self._has_ids else []), {"url"}, without_counts, {TEXT}, {START}, {END}]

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
        return _are_counts(new, {name for name in changed if not self._is_common(name, now, was)})

    def _is_common(self, name: str, now: int, was: int) -> bool:
        """Tell whether several rows of a file have this cell of either row."""
        if name not in self._common:
            sides = self._keys({name})
            repeated = np.concatenate([np.unique(keys[_counts(keys) > 1]) for keys in sides])
            self._common[name] = [np.isin(keys, repeated) for keys in sides]
        old, new = self._common[name]
        return bool(old[was] or new[now])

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
        return any(
            [self._was[at] for at in new[max(at_new + side, 0) : at_new + side + 1]]
            == list(old[max(at_old + side, 0) : at_old + side + 1])
            for side in (-1, 0)
        )

    @cached_property
    def _landmark_places(self) -> tuple[Sequence[int], Sequence[int]]:
        new = np.flatnonzero((self._how == EQUAL) | (self._how == REREAD))
        return np.sort(self._was[new]).data, new.data

    def _free(self) -> tuple[Ints, Ints]:
        """Give the rows of each side that have no partner yet."""
        is_free = np.ones(len(self.old), bool)
        is_free[self._was[self._how > 0]] = False
        return np.flatnonzero(is_free), np.flatnonzero(self._how == 0)

    def _pair_reread(self, key: Callable[[Row], Hashable], fits: Callable[[Row, Row], bool]) -> None:
        def keys(rows: Sequence[Row], free: Ints) -> Keys:
            hashes = (hash(key(rows[at])) for at in watching.counted(free.data, len(free)))
            return np.fromiter(hashes, np.int64, len(free)).view(np.uint64)

        def is_reread(now: int, was: int) -> bool:
            rows = self.old[was], self.new[now]
            return key(rows[0]) == key(rows[1]) and self._columns_agree(*rows) and fits(*rows)

        old, new = self._free()
        if len(old) and len(new):
            self._pair(old, keys(self.old, old), new.data, keys(self.new, new), REREAD, is_reread)

    def _pair_edited(self, names: set[str]) -> None:
        """Pair the rows that are the only ones of their files with these cells, if one is an edit of the other."""

        def unique(prints: Fingerprints, free: Ints) -> Keys:
            keys = prints.keys(names) if names else np.ones(1, np.uint64)
            return np.where(_counts(keys, keys[free]) == 1, keys[free], 0)

        old, new = self._free()
        if len(old) and len(new):
            old_keys, new_keys = map(unique, self._prints, (old, new))
            self._pair(old, old_keys, new.data, new_keys, EDITED, self._is_edit)

    def _pair(
        self,
        old: Ints,
        old_keys: Keys,
        new: Iterable[int],
        new_keys: Keys,
        how: int,
        fits: Callable[[int, int], bool] | None = None,
    ) -> None:
        """Pair these rows by their keys, in their order. 0 is no key."""
        order = np.argsort(old_keys, kind="stable")
        queue, keys = old[order].data, old_keys[order]
        del order
        parts = (
            keys.searchsorted(new_keys[start : start + PART]).data for start in range(0, len(new_keys), PART)
        )
        firsts, queued = chain.from_iterable(parts), keys.data
        taken = np.zeros(
            len(keys) + 1, np.int32
        ).data  # the first place of a key → how many of its rows are paired
        for now, key, first in zip(new, new_keys.data, firsts, strict=True):
            watching.advance()
            at = first + taken[first]
            if key and at < len(keys) and queued[at] == key and (fits is None or fits(now, queue[at])):
                self._was[now], self._how[now] = queue[at], how
                taken[first] += 1


def likeness(one: str, other: str) -> float:
    """Give the share of their pairs of characters that two texts have in common."""
    size = 4 if one.isascii() else 2  # any two English texts share most pairs of letters
    first, second = (Counter(text[at : at + size] for at in range(len(text))) for text in (one, other))
    return 2 * (first & second).total() / (len(one) + len(other))


def _counts(keys: Keys, asked: Keys | None = None) -> Ints:
    """Give each of the asked keys, or of all → the number of rows that have it."""
    ordered, asked = np.sort(keys), keys if asked is None else asked
    repeats, counts = ordered[1:][ordered[1:] == ordered[:-1]], np.ones(len(asked), np.int32)
    for start in range(0, len(asked), PART):
        some = asked[start : start + PART]
        counts[start : start + PART] += repeats.searchsorted(some, "right") - repeats.searchsorted(some)
    return counts


def _distinct(keys: Keys) -> int:
    ordered = np.sort(keys)
    return int(np.count_nonzero(ordered[1:] != ordered[:-1])) + bool(len(keys))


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
