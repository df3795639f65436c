"""Name each region by the phrases that mark out its documents."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Ints

LABEL_PHRASES = 3
CANDIDATES = 40


@dataclass(frozen=True)
class Vocabulary:
    """The phrases that labels are made of."""

    keys: Sequence[str]
    """Phrase → its text, folded for comparing."""
    occurrences: sparse.csr_array
    """Documents × phrases: non-zero where the phrase stands in the document."""
    salience: sparse.csr_array
    """Documents × phrases: from 0 to 1, how much the document is about the phrase."""


def choose_labels(vocabulary: Vocabulary, regions: Ints) -> list[list[int]]:
    """Region → its phrases. Each is chosen to best mark out the region together with those before it."""
    holds = (vocabulary.occurrences > 0).astype(np.float32)
    holders = holds.tocsc()
    documents = np.diff(holders.indptr)
    sizes = np.bincount(regions)
    inside = sum_by(regions, len(sizes), holds)
    salience = sum_by(regions, len(sizes), vocabulary.salience)
    labels = []
    for region, size in enumerate(sizes):
        phrases = np.sort(salience[[region]].indices)
        held = inside[[region]][:, phrases].toarray()[0]
        keyness = salience[[region]][:, phrases].toarray()[0] / np.maximum(held, 1)
        merit = 2 * held / (size + documents[phrases]) * keyness**0.3
        best = np.argsort(-merit, kind="stable")[:CANDIDATES]
        candidates = dict(zip(phrases[best].tolist(), keyness[best].tolist(), strict=True))
        labels.append(_cover(vocabulary.keys, holders, candidates, regions == region))
    return labels


def _cover(
    keys: Sequence[str], holders: sparse.csc_array, keyness: dict[int, float], members: np.ndarray
) -> list[int]:
    covered = np.zeros(len(members), bool)
    label: list[int] = []

    def holding(phrase: int) -> Ints:
        return np.asarray(holders.indices[holders.indptr[phrase] : holders.indptr[phrase + 1]])

    def merit(phrase: int) -> float:
        new = holding(phrase)[~covered[holding(phrase)]]
        fit = 2 * (members[new].sum() + members[covered].sum()) / (members.sum() + len(new) + covered.sum())
        return float(fit * keyness[phrase] ** (0.3 / (1 + 2 * len(label))))

    candidates = list(keyness)
    while candidates and len(label) < LABEL_PHRASES:
        label.append(max(candidates, key=merit))
        covered[holding(label[-1])] = True
        chosen = keys[label[-1]]
        candidates = [
            other for other in candidates if chosen not in keys[other] and keys[other] not in chosen
        ]
    return label
