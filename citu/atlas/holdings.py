"""Remember which of the map's key phrases each text holds, so that a comparison reads no text twice."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from citu.atlas.atlas import Atlas
from citu.atlas.contents import Contents, Ints
from citu.atlas.selected import Selected
from citu.atlas.text.counting import PhraseCounter
from extraction.folding import fold

MOST_CHARACTERS = 15_000_000
"""In one sample, so that reading it takes seconds however large the project is."""
MOST_PHRASES = 100_000
BATCH = 100
"""Texts that are read at a time, in about a hundredth of a second."""


@dataclass(frozen=True)
class Sample:
    """The texts of a selection or, where they are very many, a seeded random part of them."""

    rows: Ints
    phrases: Sequence[str]
    held: sparse.csr_array
    """Text × phrase: 1 where it holds the phrase, or one that the user has merged into it."""
    keyed: Ints
    """Phrase → the texts that have it as a key phrase."""

    @property
    def holders(self) -> Ints:
        """Phrase → the texts that hold it."""
        return np.bincount(self.held.indices, minlength=len(self.phrases))


class _Holdings:
    def __init__(self, atlas: Atlas, size: int) -> None:
        self._lock = threading.Lock()
        self._phrases = atlas.best_phrases(MOST_PHRASES)
        self._index = {phrase: index for index, phrase in enumerate(self._phrases)}
        self._folded = {fold(phrase): index for phrase, index in self._index.items()}
        self._counter = PhraseCounter(self._phrases, atlas.aliases)
        self._rank = np.random.default_rng(0).permutation(size)
        """Row → its place in every sample, so that samples share their texts."""
        self._slot, self._length = np.full(size, -1), np.zeros(size, np.int64)
        self._count = 0
        self._held, self._keyed = [self._matrix([])], [self._matrix([])]

    def sample(self, atlas: Atlas, selected: Selected, pause: Callable[[], None]) -> Sample:
        rows = selected.counted[np.argsort(self._rank[selected.counted])]
        unread = np.flatnonzero(self._slot[rows] < 0)
        characters, done = 0, 0
        for start in range(0, len(unread), BATCH):
            characters, done = characters + self._length[rows[done : unread[start]]].sum(), unread[start]
            if characters >= MOST_CHARACTERS:
                break
            pause()
            with self._lock:
                self._read(atlas, selected.contents, rows[unread[start : start + BATCH]])
        rows = rows[: np.searchsorted(np.cumsum(self._length[rows]), MOST_CHARACTERS) + 1]
        with self._lock:
            for parts in (self._held, self._keyed):
                if parts[1:]:
                    parts[:] = [sparse.vstack(parts, "csr")]
            held, keyed = self._held[0], self._keyed[0]
        slots = self._slot[rows]
        counts = np.bincount(keyed[slots].indices, minlength=len(self._phrases))
        return Sample(rows, self._phrases, held[slots], counts)

    def _read(self, atlas: Atlas, contents: Contents, rows: Ints) -> None:
        rows = rows[self._slot[rows] < 0]  # another thread may have been quicker
        numbers = contents.number[rows].tolist()
        texts = list(atlas.texts(numbers))
        held = [list(map(self._index.__getitem__, self._counter.held(text))) for text in texts]
        keyed = [
            [index for phrase in phrases if (index := self._folded.get(fold(phrase))) is not None]
            for phrases in atlas.keyphrases(numbers)
        ]
        self._held.append(self._matrix(held))
        self._keyed.append(self._matrix(keyed))
        self._length[rows] = list(map(len, texts))
        self._slot[rows] = self._count + np.arange(len(rows))
        self._count += len(rows)

    def _matrix(self, lists: list[list[int]]) -> sparse.csr_array:
        indices = np.fromiter(chain.from_iterable(lists), np.int32)
        ends = np.cumsum([0, *map(len, lists)], dtype=np.int32)
        return sparse.csr_array(
            (np.ones(len(indices), np.int8), indices, ends), (len(lists), len(self._phrases))
        )


_KNOWN: WeakKeyDictionary[Contents, _Holdings] = WeakKeyDictionary()
_KNOWN_LOCK = threading.Lock()


def sample_of(atlas: Atlas, selected: Selected, pause: Callable[[], None] = lambda: None) -> Sample:
    """Give the phrases of a selection's texts. `pause` is called before each batch that is still to be read."""
    with _KNOWN_LOCK:
        if selected.contents not in _KNOWN:
            _KNOWN[selected.contents] = _Holdings(atlas, len(selected.contents.number))
        holdings = _KNOWN[selected.contents]
    return holdings.sample(atlas, selected, pause)
