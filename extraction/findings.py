"""What a method found, and the same counted by document."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from extraction.arrays import Floats, Ints, compiled
from extraction.corpus import Corpus, Spans


@dataclass(frozen=True)
class Findings:
    phrases: Spans
    """Phrase → one place where it stands."""
    positions: Ints
    """Mention → where it starts, in rising order."""
    mentioned: Ints
    """Mention → its phrase."""
    mi: Floats
    """Phrase → its mutual information when it was extracted."""


@dataclass(frozen=True)
class Uses:
    """One entry, a use, for each document and each phrase mentioned in it."""

    bounds: Ints
    """Document → its first use; one more entry closes the last."""
    phrase: Ints
    count: Ints
    first: Ints
    """Use → the position of its first mention."""
    phrases: int

    @property
    def document(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1, dtype=np.int32), np.diff(self.bounds))

    @property
    def frequency(self) -> Ints:
        """Phrase → its mentions."""
        return np.bincount(self.phrase, self.count, self.phrases).astype(np.int64)

    @property
    def documents(self) -> Ints:
        """Phrase → the documents that mention it."""
        return np.bincount(self.phrase, minlength=self.phrases)

    def matrix(self) -> sparse.csr_array:
        """Documents × phrases: how often each is mentioned."""
        shape = (len(self.bounds) - 1, self.phrases)
        return sparse.csr_array(
            (self.count.astype(np.float32), self.phrase.copy(), self.bounds.copy()), shape
        )


def count_uses(corpus: Corpus, positions: Ints, mentioned: Ints, phrases: int) -> Uses:
    mention_bounds = np.searchsorted(positions, corpus.starts.astype(positions.dtype))
    return Uses(*_count_uses(mention_bounds, positions, mentioned, phrases), phrases)


@compiled
def _count_uses(
    bounds: Ints, positions: Ints, mentioned: Ints, phrases: int
) -> tuple[Ints, Ints, Ints, Ints]:
    use_bounds = np.zeros(len(bounds), np.int32)
    phrase, count, first = np.empty_like(mentioned), np.empty_like(mentioned), np.empty_like(positions)
    latest_use = np.full(phrases, -1, np.int32)
    uses = 0
    for document in range(len(bounds) - 1):
        for mention in range(bounds[document], bounds[document + 1]):
            use = latest_use[mentioned[mention]]
            if use < use_bounds[document]:
                use = latest_use[mentioned[mention]] = uses
                phrase[use], count[use], first[use] = mentioned[mention], 0, positions[mention]
                uses += 1
            count[use] += 1
        use_bounds[document + 1] = uses
    return use_bounds, phrase[:uses], count[:uses], first[:uses]
