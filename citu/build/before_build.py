"""Take in the corrections that come before the search for phrases: exclusions and added phrases."""

import sqlite3
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from itertools import compress

from citu.atlas.exclusions import excluded_by, excluded_passages
from citu.atlas.passages.reading import Passages
from citu.corrections.phrases import AddPhrase
from citu.model.edits import EXCLUDE, REMOVE_SOURCE, REMOVED
from citu.store import documents, edits


@dataclass(frozen=True)
class Input:
    """What a build works on. The first three are as from `documents.read_texts`, without the excluded."""

    numbers: list[int]
    digests: list[str]
    texts: list[str]
    excluded: set[int]
    phrases: list[str]
    """Those that the user has added."""
    absorbed: list[int]
    """The numbers of the edits that were taken in. Only another build undoes them."""
    excluded_passages: Callable[[Collection[int]], set[int]]
    """Gives those of some passages that the edits keep out."""


def read_input(database: sqlite3.Connection) -> Input:
    made = [
        edit
        for edit in edits.read_all(database)
        if edit.kind in (EXCLUDE, REMOVE_SOURCE, REMOVED, AddPhrase.name)
    ]
    numbers, digests, texts = documents.read_texts(database)
    excluded = excluded_by(database, made, numbers)
    kept = [number not in excluded for number in numbers]
    return Input(
        list(compress(numbers, kept)),
        list(compress(digests, kept)),
        list(compress(texts, kept)),
        excluded,
        [edit.words[0] for edit in made if edit.kind == AddPhrase.name],
        [edit.number for edit in made],
        partial(excluded_passages, Passages(database, None), made),
    )
