"""Name each region by the phrases that mark it out from its siblings."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats
from somap.topics import ROOT, Topic

LABEL_PHRASES = 3
EVIDENCE_PHRASES = 12
CANDIDATES = 40
MOST_PHRASES = 30_000
"""Of a topic's phrases, only this many are weighed: those that most documents are about."""
KEYNESS = 0.2
"""How much it counts that documents are about a phrase, and do not just hold it as a bland word."""
STANDING = 0.15
"""How much a later phrase's own fit counts, beside what it adds. This keeps rare oddities out."""
HABIT = 1.15
"""The advantage of a phrase that the region's label had before."""


@dataclass(frozen=True)
class Vocabulary:
    """The phrases that labels are made of."""

    keys: Sequence[str]
    """Phrase → its text, folded for comparing."""
    occurrences: sparse.csr_array
    """Documents × phrases: non-zero where the phrase stands in the document."""
    salience: sparse.csr_array
    """Documents × phrases: from 0 to 1, how much the document is about the phrase."""


class Evidence(NamedTuple):
    phrase: int
    inside: int
    """The region's documents that hold the phrase."""
    outside: int
    """Its siblings' documents that do."""


@dataclass(frozen=True)
class Label:
    phrases: tuple[int, ...]
    evidence: tuple[Evidence, ...]
    """The label's phrases, then other distinctive ones."""
    fit: float
    """The F1 of "holds one of the phrases" as a test for being in the region."""


def choose_labels(vocabulary: Vocabulary, root: Topic) -> dict[int, Label]:
    """Topic id → label. None has a sibling's first phrase, or one from above while it has any other."""
    labels: dict[int, Label] = {}
    above: dict[int, frozenset[int]] = {ROOT: frozenset()}
    given: set[frozenset[int]] = set()
    for topic in root.walk():
        if not topic.children:
            continue
        siblings = _Siblings(vocabulary, topic)
        leading: set[int] = set()
        for number in np.argsort(-siblings.best_merit(), kind="stable").tolist():
            child = topic.children[number]
            label = siblings.unused_label(number, above[topic.id] | leading, given)
            if not label.phrases:  # reports from one template: their key phrases are all taken
                mentions = replace(vocabulary, salience=vocabulary.occurrences)
                label = _Siblings(mentions, topic).unused_label(number, above[topic.id] | leading, given)
            if not label.phrases:  # one short message, many times: it has no phrase but its parent's
                label = siblings.unused_label(number, frozenset(leading), set())
            labels[child.id] = label
            given.add(frozenset(label.phrases))
            leading.update(label.phrases[:1])
            above[child.id] = above[topic.id] | set(label.phrases)
    return labels


class _Siblings:
    """One topic's documents, and the phrases that any of them is about."""

    def __init__(self, vocabulary: Vocabulary, topic: Topic) -> None:
        self._keys, self._children, self._part = vocabulary.keys, topic.children, topic.parts()
        salience = vocabulary.salience[topic.members]
        phrases, documents = np.unique(salience.indices, return_counts=True)
        self._phrases = np.sort(phrases[np.argsort(-documents, kind="stable")[:MOST_PHRASES]])
        holds = (vocabulary.occurrences[topic.members][:, self._phrases] > 0).astype(np.float32)
        self._holders = holds.T.tocsr()
        self._documents = np.diff(self._holders.indptr)
        self._sizes = np.bincount(self._part)
        self._inside = sum_by(self._part, len(self._sizes), holds).toarray()
        self._salience = sum_by(self._part, len(self._sizes), salience[:, self._phrases]).toarray()

    def best_merit(self) -> Floats:
        return np.array(
            [np.prod(self._merits(child)[1:], axis=0).max(initial=0) for child in range(len(self._sizes))]
        )

    def unused_label(self, child: int, barred: frozenset[int], given: set[frozenset[int]]) -> Label:
        label = self._label(child, barred)
        while label.phrases and frozenset(label.phrases) in given:
            barred |= {label.phrases[-1]}
            label = self._label(child, barred)
        return label

    def _label(self, child: int, barred: Collection[int]) -> Label:
        """Each phrase is chosen to best mark out the region together with those before it."""
        inside, own_fit, appeal = self._merits(child)
        merit = own_fit * appeal * ~np.isin(self._phrases, list(barred))
        ranked = [
            column for column in np.argsort(-merit, kind="stable")[:CANDIDATES].tolist() if merit[column] > 0
        ]
        members, uncovered = self._part == child, np.ones(len(self._part), bool)
        holders = self._holders[ranked]
        texts = [self._keys[phrase] for phrase in self._phrases[ranked].tolist()]
        chosen: list[int] = []
        allowed, fit = np.ones(len(ranked), bool), 0.0
        while allowed.any() and len(chosen) < LABEL_PHRASES:
            hits = holders @ (members & uncovered) + np.count_nonzero(members & ~uncovered)
            fits = 2 * hits / (self._sizes[child] + np.count_nonzero(~uncovered) + holders @ uncovered)
            gains = np.maximum(fits - fit, 0) + STANDING * own_fit[ranked] - 2 * np.maximum(fit - fits, 0)
            best = int(np.argmax(np.where(allowed, gains * appeal[ranked], -np.inf)))
            if chosen and (gains[best] <= 0 or inside[ranked[best]] < min(2, inside[chosen[0]])):
                break
            chosen.append(ranked[best])
            uncovered[holders.indices[holders.indptr[best] : holders.indptr[best + 1]]] = False
            fit = float(fits[best])
            allowed &= [texts[best] not in text and text not in texts[best] for text in texts]
        shown = (
            chosen + [column for column in ranked if column not in chosen][: EVIDENCE_PHRASES - len(chosen)]
        )
        evidence = tuple(
            Evidence(
                int(self._phrases[column]), int(inside[column]), int(self._documents[column] - inside[column])
            )
            for column in shown
        )
        return Label(tuple(item.phrase for item in evidence[: len(chosen)]), evidence, fit)

    def _merits(self, child: int) -> tuple[Floats, Floats, Floats]:
        """For each phrase: the region's documents that hold it, its F1 alone, and how much it is a name."""
        inside, salience = self._inside[child], self._salience[child]
        own_fit = 2 * inside / (self._sizes[child] + self._documents)
        appeal = (salience / (inside + 2)) ** KEYNESS
        if past := self._children[child].past:
            for column in np.argsort(-own_fit * appeal)[:CANDIDATES].tolist():
                appeal[column] *= HABIT if self._keys[self._phrases[column]] in past.label else 1
        return inside, own_fit, appeal
