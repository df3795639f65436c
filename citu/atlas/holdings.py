"""Tell which of the map's key phrases each text holds: as the build counted, or else by reading each text once."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from citu.atlas.atlas import Atlas
from citu.atlas.contents import Contents, Ints
from citu.atlas.selected import Selected
from citu.atlas.text import batches
from citu.atlas.text.counting import PhraseCounter
from citu.atlas.text.finding import any_of
from citu.model.messages import Message
from citu.store import watching
from extraction.folding import fold

MOST_CHARACTERS = 10_000_000
"""In one sample of texts that must be read, so that it takes seconds however large the project is."""
MOST_PHRASES = 100_000
BATCH, COUNTED_BATCH = 900, 50_000
"""Texts that are read at a time, and those that are looked up where the build has counted them."""


@dataclass(frozen=True)
class Sample:
    """A selection's texts on the map or, where very many would have to be read, a seeded random part of them."""

    rows: Ints
    phrases: Sequence[str]
    held: sparse.csr_array
    """Text × phrase: true where it holds the phrase, or one that the user has merged into it."""
    keyed: Ints
    """Phrase → the texts that have it as a key phrase."""

    @property
    def holders(self) -> Ints:
        """Phrase → the texts that hold it."""
        return np.bincount(self.held.indices, minlength=len(self.phrases))


class _Holdings:
    """What is known of the rows of one `Contents`. It grows with the samples that are asked for."""

    def __init__(self, atlas: Atlas, contents: Contents) -> None:
        with contents.tables.connect() as database:
            query = """SELECT key, text, methods FROM built.phrases WHERE documents > 1
                       ORDER BY score DESC, key LIMIT ?"""
            listed = database.execute(query, (MOST_PHRASES,)).fetchall()
            stored = database.execute("SELECT keys, ends, phrases FROM holdings").fetchone()
        self._phrases = [text for _, text, _ in listed]
        self._index = {key: index for index, (key, *_) in enumerate(listed)}
        self._counted = None
        if stored:
            corrected = {
                *map(fold, atlas.aliases.values()),
                *(key for key, _, methods in listed if not methods),
            }
            self._counted = self._as_counted(atlas, contents, stored, corrected & self._index.keys())
        self._counter = cache(lambda aliases=atlas.aliases: PhraseCounter(self._index, aliases))
        self._rank = np.random.default_rng(0).permutation(len(contents.dot))
        """Row → its place in every sample, so that samples share their texts."""
        self._slot = np.full(len(contents.dot), -1)
        """Row → its row in the two matrices, once it is there."""
        self._length = np.zeros(len(contents.dot), np.int64)
        self._held = self._keyed = self._matrix([])

    def _as_counted(
        self, atlas: Atlas, contents: Contents, stored: Sequence[Any], corrected: set[str]
    ) -> sparse.csr_array:
        """Give row × phrase from the build's counts. The phrases that the user has made or merged are looked up."""
        keys, (ends, columns) = stored[0].split("\n"), (np.frombuffer(blob, "<i4") for blob in stored[1:])
        counted = sparse.csr_array((np.ones(len(columns), bool), columns, ends), (len(ends) - 1, len(keys)))
        now = self._matrix(
            [self._index[key]] if key in self._index and key not in corrected else [] for key in keys
        )
        held = counted[np.maximum(contents.dot, 0)] @ now
        if not corrected:
            return held
        found = contents.finds_each([any_of(atlas.merged_with(key)) for key in corrected])
        return held + sparse.csr_array(np.array(list(found)).T) @ self._matrix(
            [self._index[k]] for k in corrected
        )

    def sample(self, atlas: Atlas, selected: Selected) -> Sample:
        rows = selected.on_map().counted
        rows = rows[np.argsort(self._rank[rows])]
        characters, size = 0, BATCH if self._counted is None else COUNTED_BATCH
        for start in range(0, len(rows), size):
            batch = rows[start : start + size]
            if characters < MOST_CHARACTERS and len(unknown := batch[self._slot[batch] < 0]):
                watching.advance(max(start / len(rows), characters / MOST_CHARACTERS), Message("waits.texts"))
                self._take_in(atlas, selected.contents, np.sort(unknown))
            characters += self._length[batch].sum()
        rows = rows[: np.searchsorted(np.cumsum(self._length[rows]), MOST_CHARACTERS) + 1]
        slots = self._slot[rows]
        keyed = np.bincount(self._keyed[slots].indices, minlength=len(self._phrases))
        return Sample(rows, self._phrases, self._held[slots], keyed)

    def _take_in(self, atlas: Atlas, contents: Contents, rows: Ints) -> None:
        numbers = contents.number[rows].tolist()
        if self._counted is None:
            texts, counter = list(batches.folded(atlas.texts(numbers))), self._counter()
            held = self._matrix([self._index[key] for key in counter.held(text)] for text in texts)
            self._length[rows] = list(map(len, texts))
        else:
            held = self._counted[rows]
        lists = list(map(atlas.keyphrases(numbers).__getitem__, numbers))
        spellings = list(set(chain.from_iterable(lists)))
        index = dict(zip(spellings, map(self._index.get, batches.folded(spellings)), strict=True))
        keyed = self._matrix(
            [i for phrase in phrases if (i := index[phrase]) is not None] for phrases in lists
        )
        first = self._held.shape[0]
        self._held, self._keyed = sparse.vstack([self._held, held]), sparse.vstack([self._keyed, keyed])
        self._slot[rows] = first + np.arange(len(rows))

    def _matrix(self, rows: Iterable[list[int]]) -> sparse.csr_array:
        lists = list(rows)
        indices = np.fromiter(chain.from_iterable(lists), np.int32)
        ends = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        return sparse.csr_array(
            (np.ones(len(indices), bool), indices, ends), (len(lists), len(self._phrases))
        )


_KNOWN: WeakKeyDictionary[Contents, _Holdings] = WeakKeyDictionary()
_LOCK = threading.Lock()


def sample_of(atlas: Atlas, selected: Selected) -> Sample:
    """Give the phrases of a selection's texts."""
    with _LOCK:
        if selected.contents not in _KNOWN:
            _KNOWN[selected.contents] = _Holdings(atlas, selected.contents)
        return _KNOWN[selected.contents].sample(atlas, selected)
