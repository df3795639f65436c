"""What a map knows of its documents' words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats, Ints

VAGUE = 0.1
NEARLY_ALL = 0.9


@dataclass(frozen=True)
class Vocabulary:
    """The phrases that labels are made of."""

    keys: Sequence[str]
    """Phrase → its text, folded for comparing."""
    occurrences: sparse.csr_array
    """Documents × phrases: non-zero where the phrase stands in the document."""
    salience: sparse.csr_array
    """Documents × phrases: from 0 to 1, how much the document is about the phrase."""
    within: sparse.csr_array
    """Phrases × phrases: 1 where the second is words of the first, or is it, and a trace where it is a piece."""
    naming: Floats
    """Phrase → how well it stands as the name of a subject: 1 for a good noun, more for a broad heading,
    at most `VAGUE` for a word that needs completing, and 0 for none."""
    silent: np.ndarray
    """Document → whether it says nothing."""

    def by_subject(self, members: Ints, part: Ints) -> Ints:
        """Join the parts that have one subject: a name that nearly all their documents hold, and hardly any other."""
        sizes = np.bincount(part)
        held = sum_by(part, len(sizes), self.occurrences[members].sign()).toarray()
        is_theirs = held >= NEARLY_ALL * sizes[:, None]
        is_subject = (held * is_theirs).sum(axis=0) >= NEARLY_ALL * held.sum(axis=0)
        is_subject &= (self.naming >= 0.5) & (held.sum(axis=0) <= len(members) / 3)
        shared = is_theirs[:, is_subject]
        return np.asarray(
            sparse.csgraph.connected_components(shared @ shared.T, directed=False)[1][part], np.int64
        )
