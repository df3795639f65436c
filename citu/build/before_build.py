"""List what a build works on, after the corrections that come before it: exclusions and added phrases."""

import sqlite3
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress

from citu.atlas.exclusions import excluded_by, excluded_passages
from citu.atlas.passages.reading import Passages
from citu.build.freshness import taken_in
from citu.model.edits import ADD_PHRASE
from citu.store import documents

HELD = 20_000_000
"""Characters that stay in memory once they are read."""


class StoredTexts(Sequence[str]):
    """Some documents' full texts, each read when it is asked for. An update needs few, and a shard only its own."""

    def __init__(self, database: sqlite3.Connection, numbers: Sequence[int]) -> None:
        self._database, self._numbers, self._room = database, numbers, HELD
        self._held: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def __getitem__(self, index: int) -> str:  # type: ignore[override]
        if (text := self._held.get(index)) is None:
            text = documents.read_text(self._database, self._numbers[index])
            if self._room > 0:
                self._held[index], self._room = text, self._room - len(text)
        return text


@dataclass(frozen=True)
class Input:
    """The first three go by document, without the excluded. The earliest come first, as originals do."""

    numbers: list[int]
    digests: list[str]
    texts: Sequence[str]
    excluded: set[int]
    phrases: list[str]
    """Those that the user has added."""
    absorbed: list[int]
    """The numbers of the edits that were taken in. Only another build undoes them."""
    excluded_passages: Callable[[Collection[int]], set[int]]
    """Gives those of some passages that the edits keep out."""


def read_input(database: sqlite3.Connection) -> Input:
    """The texts are read later, which should be in the same transaction."""
    made, (numbers, digests) = taken_in(database), documents.read_digests(database)
    if excluded := excluded_by(database, made, numbers):
        kept = [number not in excluded for number in numbers]
        numbers, digests = list(compress(numbers, kept)), list(compress(digests, kept))
    return Input(
        numbers,
        digests,
        StoredTexts(database, numbers),
        excluded,
        [edit.words[0] for edit in made if edit.kind == ADD_PHRASE],
        [edit.number for edit in made],
        partial(excluded_passages, Passages(database, None), made),
    )
