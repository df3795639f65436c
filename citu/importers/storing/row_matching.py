"""Tell which stored document each row of a changed file is. A row that is in doubt overwrites nothing."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

ALIKE = 0.5
"""The share of their pairs of characters that two versions of one text have in common."""
COMPARED = 2000
"""Characters at either end of a text."""
EDGE = 16
"""Characters at either end by which an edited text is looked up."""


class Entry(NamedTuple):
    mark: int
    """Of its text."""
    given: str
    """The id that the file gave it, if any."""
    url: str | None
    title: str
    date: str | None
    text: str


def pair(old: Sequence[Entry], new: Sequence[Entry], *, same_path: bool) -> dict[int, int]:
    """Index in `new` → index in `old`. The surest signs are tried first, each on the rows that are left."""
    if is_split(old, new):
        return {0: 0}
    pairs: dict[int, int] = {}
    free = dict.fromkeys(range(len(old)))

    def by(sign: Callable[[Entry], Hashable], fits: Callable[[Entry, Entry], bool] | None = None) -> None:
        waiting: dict[Hashable, deque[int]] = defaultdict(deque)
        for was in free:
            if key := sign(old[was]):
                waiting[key].append(was)
        for now, entry in enumerate(new if waiting else ()):
            queue = None if now in pairs else waiting.get(sign(entry))
            if queue and (fits is None or fits(old[queue[0]], entry)):
                pairs[now] = queue.popleft()
                del free[pairs[now]]

    by(lambda entry: (entry.mark, entry.given, entry.title, entry.date, entry.url))
    by(
        lambda entry: entry.given and not _is_number(entry.given) and entry.given,
        None if same_path else _akin,
    )
    by(lambda entry: (entry.mark, entry.title, entry.date), _may_be)
    by(lambda entry: entry.mark, _may_be)
    by(lambda entry: entry.given, _akin)
    by(lambda entry: entry.url, _akin)
    titles = Counter((entry.title, entry.date) for entry in new) if free else Counter()
    by(
        lambda entry: entry.title and titles[entry.title, entry.date] == 1 and (entry.title, entry.date),
        _may_be,
    )
    by(lambda entry: entry.text[:EDGE], _edited)
    by(lambda entry: entry.text[-EDGE:], _edited)
    # A number or a place tells rows apart only in a file that is evidently the same one.
    fewest = min(len(old), len(new))
    is_same = same_path and (2 * len(pairs) >= fewest or len(old) == len(new) == 1)
    if is_same:
        by(lambda entry: entry.given)
    for now, entry in enumerate(new if free else ()):
        was = pairs.get(now - 1, -2) + 1 if now else 0
        if now in pairs or was not in free:
            continue
        fills_gap = pairs.get(now + 1) == was + 1 or (now + 1, was + 1) == (len(new), len(old))
        is_rewritten = (
            is_same and fills_gap and not (entry.title or entry.given) and entry.date == old[was].date
        )
        if _edited(old[was], entry) or is_rewritten:
            pairs[now] = was
            del free[was]
    return pairs


def is_split(old: Sequence[Entry], new: Sequence[Entry]) -> bool:
    """Whether a text that was one document now comes line by line. Its first line then takes its place."""
    if len(old) != 1 or len(new) < 2 or "\n" not in old[0].text:
        return False
    lines = {line.strip() for line in old[0].text.split("\n")} - {""}
    return 2 * len(lines & {entry.text for entry in new}) > len(lines)


def likeness(one: str, other: str) -> float:
    first, second = _character_pairs(one), _character_pairs(other)
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _character_pairs(text: str) -> set[str]:
    ends = text if len(text) <= 2 * COMPARED else text[:COMPARED] + text[-COMPARED:]
    size = 4 if ends.isascii() else 2  # any two English texts share most pairs of letters
    return {ends[at : at + size] for at in range(max(1, len(ends) - size + 1))}


def _is_number(given: str) -> bool:
    """It may be a row's number, which changes when a row is inserted and which every other file has too."""
    return given.isdigit() and len(given) <= 7


def _may_be(old: Entry, new: Entry) -> bool:
    """Two proper ids that differ name two documents."""
    return old.given == new.given or not all(
        given and not _is_number(given) for given in (old.given, new.given)
    )


def _edited(old: Entry, new: Entry) -> bool:
    is_other = (old.url and new.url and old.url != new.url) or (
        old.title != new.title and old.date != new.date
    )
    return not is_other and _may_be(old, new) and likeness(old.text, new.text) >= ALIKE


def _akin(old: Entry, new: Entry) -> bool:
    return _may_be(old, new) and (old.title == new.title != "" or likeness(old.text, new.text) >= ALIKE)
