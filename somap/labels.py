"""Name each region by the phrases that mark it out from its siblings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.grid import Floats
from somap.topics import ROOT, Topic
from somap.vocabulary import VAGUE, Vocabulary

LABEL_PHRASES = 3
EVIDENCE_PHRASES = 12
CANDIDATES = 40
MOST_PHRASES = 30_000
"""Of a topic's phrases, only this many are weighed: those that most documents are about."""
LEAST_SHARE, HANDFUL = 0.1, 3
"""A label's phrase stands in this share of its region's documents, and in this many unless that is half."""
LEAST_LIFT, SHARED = 1.5, 0.25
"""It is this many times as common there as in the siblings, and not in this share of them, as a search term is."""
KEYNESS = 0.5
"""How much it counts that documents are about a phrase, and do not just hold it as a bland word."""
BREADTH = 0.2
"""How much it counts that many of the region's terms are made with a phrase, as 粮食产量 is with 粮食."""
COVERAGE = 2.0
"""Covering the region counts this many times as much as being found only there."""
NAMING = 0.5
"""How much it counts that a phrase reads as a name."""
WELL_COVERED = 0.5
PIECE, HEADING_PIECE = 0.7, 0.85
"""A phrase gives way to a longer one that this share of its documents hold. A vague word gives way to any."""
FRESH = 1.0
"""How much it counts for a later phrase that it stands in documents which those before it leave out."""
LEAST_MERIT = 0.15
"""A later phrase has this share of the first one's merit. A shorter label is better than a padded one."""
HABIT = 1.15
"""The advantage of a phrase that the region's label had before."""
MIXED_COHESION, MIXED_COVERAGE = 0.75, 0.15
"""A mixed remainder has less than this of its siblings' cohesion, and that times its label's coverage is below this."""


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
    coverage: float
    """The share of the region's documents that hold one of the phrases."""


NO_LABEL = Label((), (), 0.0)


def choose_labels(
    vocabulary: Vocabulary, root: Topic, vectors: Floats, standing: Mapping[int, Label]
) -> dict[int, Label]:
    """Give each topic's id its label. None has a sibling's first phrase, or one from above while it has any other.

    A remainder's has no phrases, as any would pass for its subject. The `standing` ones are kept.
    """
    labels: dict[int, Label] = {}
    above: dict[int, frozenset[int]] = {ROOT: frozenset()}
    given = {frozenset(label.phrases) for label in standing.values()}
    for topic in root.walk():
        leading: set[int] = set()
        for child in topic.children:
            if (label := standing.get(child.id)) and above[topic.id].isdisjoint(label.phrases):
                labels[child.id], above[child.id] = label, above[topic.id] | set(label.phrases)
                leading.update(label.phrases[:1])
        if all(child.id in labels for child in topic.children):
            continue
        siblings = _Siblings(vocabulary, topic)
        cohesion = _cohesion(topic, vectors)
        for number in np.argsort(-siblings.best_merit(), kind="stable").tolist():
            if (child := topic.children[number]).id in labels:
                continue
            if child.remainder:
                labels[child.id] = NO_LABEL
                continue
            is_loose = cohesion[number] < MIXED_COHESION
            label = siblings.unused_label(number, above[topic.id] | leading, given)
            if not (label.phrases or is_loose):  # reports from one template: their key phrases are all taken
                mentions = replace(vocabulary, salience=vocabulary.occurrences)
                label = _Siblings(mentions, topic).unused_label(number, above[topic.id] | leading, given)
            if not (label.phrases or is_loose):  # one short message, many times: it has only what all have
                label = _Siblings(vocabulary, topic, any_phrase=True).unused_label(number, frozenset(), set())
            if is_loose and cohesion[number] * label.coverage < MIXED_COVERAGE:
                label = replace(label, phrases=())
            labels[child.id] = label
            given.add(frozenset(label.phrases))
            leading.update(label.phrases[:1])
            above[child.id] = above[topic.id] | set(label.phrases)
    return labels


def as_ones(counts: sparse.csr_array) -> sparse.csr_array:
    """Turn counts into 1 in place. SciPy's `sign` would sort and copy them."""
    np.sign(counts.data, counts.data)
    return counts


def enough(size: int) -> float:
    """Give the fewest of a region's documents that a phrase of its label stands in."""
    return max(LEAST_SHARE * size, min(HANDFUL, size / 2))


def _cohesion(topic: Topic, vectors: Floats) -> Floats:
    """Child → how alike its documents are, as a share of what is usual among the siblings."""
    alike = np.array([(vectors[child.members].mean(axis=0) ** 2).sum() for child in topic.children])
    return np.asarray((alike + 1e-6) / (np.median(alike) + 1e-6))


class _Siblings:
    """One topic's documents, and the phrases that any of them is about."""

    def __init__(self, vocabulary: Vocabulary, topic: Topic, any_phrase: bool = False) -> None:
        self._any_phrase = any_phrase
        self._keys, self._children, self._part = vocabulary.keys, topic.children, topic.parts()
        salience = vocabulary.salience[topic.members]
        self._sizes = np.bincount(self._part)
        own = sum_by(self._part, len(self._sizes), salience)
        about = own @ vocabulary.within
        phrases, entry = np.unique(about.indices, return_inverse=True)
        weight = np.bincount(entry, about.data, len(phrases))
        self._phrases = np.sort(phrases[np.argsort(-weight, kind="stable")[:MOST_PHRASES]])
        self._naming = vocabulary.naming[self._phrases]
        self._longer = vocabulary.within[self._phrases][:, self._phrases].tocoo()
        self._about = about[:, self._phrases].toarray()
        self._terms = (own.sign() @ vocabulary.within)[:, self._phrases].toarray()
        holds = vocabulary.occurrences if topic.id == ROOT else vocabulary.occurrences[topic.members]
        holds = as_ones(holds[:, self._phrases])
        self._holders = holds.T.tocsr()
        self._documents = np.diff(self._holders.indptr)
        self._inside = sum_by(self._part, len(self._sizes), holds).toarray()
        self._merits = [self._weigh(child) for child in range(len(self._sizes))]

    def best_merit(self) -> Floats:
        return np.array([merits.max(initial=0) for merits in self._merits])

    def unused_label(self, child: int, barred: frozenset[int], given: set[frozenset[int]]) -> Label:
        label = self._label(child, barred)
        while label.phrases and frozenset(label.phrases) in given:
            barred |= {label.phrases[-1]}
            label = self._label(child, barred)
        return label

    def _label(self, child: int, barred: Collection[int]) -> Label:
        """The first phrase names the subject, and the others its next most telling sides."""
        inside, merit = self._inside[child], self._merits[child] * ~np.isin(self._phrases, list(barred))
        if past := self._children[child].past:
            for column in np.flatnonzero(merit).tolist():
                merit[column] *= HABIT if self._keys[self._phrases[column]] in past.label else 1
        ranked = [
            column for column in np.argsort(-merit, kind="stable")[:CANDIDATES].tolist() if merit[column] > 0
        ]
        uncovered, holders = self._part == child, self._holders[ranked]
        texts = [self._keys[phrase] for phrase in self._phrases[ranked].tolist()]
        chosen: list[int] = []
        allowed = merit[ranked] >= LEAST_MERIT * merit.max(initial=0)
        while allowed.any() and len(chosen) < LABEL_PHRASES:
            best = int(
                np.argmax(allowed * merit[ranked] * (1 + FRESH * (holders @ uncovered) / inside[ranked]))
            )
            chosen.append(ranked[best])
            uncovered[holders.indices[holders.indptr[best] : holders.indptr[best + 1]]] = False
            allowed &= [not _overlap(texts[best], text) for text in texts]
        shown = (
            chosen + [column for column in ranked if column not in chosen][: EVIDENCE_PHRASES - len(chosen)]
        )
        evidence = tuple(
            Evidence(
                int(self._phrases[column]), int(inside[column]), int(self._documents[column] - inside[column])
            )
            for column in shown
        )
        return Label(
            tuple(item.phrase for item in evidence[: len(chosen)]),
            evidence,
            1 - uncovered.sum() / self._sizes[child],
        )

    def _weigh(self, child: int) -> Floats:
        """Phrase → its claim to name the region. With 0 it has none."""
        inside, size = self._inside[child], self._sizes[child]
        about, elsewhere = np.minimum(self._about[child], inside), len(self._part) - size
        is_founded = inside >= enough(size)
        outside = self._documents - inside
        is_telling = inside * elsewhere >= LEAST_LIFT * size * outside
        is_telling &= (outside <= np.maximum(SHARED * elsewhere, inside)) | (self._naming > 1)
        # A heading earns its advantage only by covering the region.
        naming = np.minimum(self._naming, np.maximum(self._naming * inside / (WELL_COVERED * size), 1))
        appeal = (
            (about / (inside + 2)) ** KEYNESS * naming**NAMING * is_founded * (is_telling | self._any_phrase)
        )
        merit = inside / (COVERAGE**2 * size + self._documents) * appeal * self._terms[child] ** BREADTH
        return self._made_whole(merit, inside)

    def _made_whole(self, merit: Floats, inside: Floats) -> Floats:
        """Let a phrase hand its claim to the longer ones that it mostly stands in, as 火神 does to 火神山."""
        longer, shorter = self._longer.coords
        share, naming = inside[longer] / np.maximum(inside[shorter], 1), self._naming[shorter]
        is_piece = share >= np.select([naming > 1, naming > VAGUE], [HEADING_PIECE, PIECE], 0)
        is_piece &= (
            (longer != shorter) & (merit[longer] > 0) & (self._naming[longer] >= np.minimum(naming, 1) / 2)
        )
        np.maximum.at(merit, longer[is_piece], (merit[shorter] * share**0.25)[is_piece])
        merit[shorter[is_piece]] = 0
        return merit


def _overlap(one: str, other: str) -> bool:
    """Tell whether one holds the other, or goes on where it ends, as 浮游植物 and 植物群落 do."""
    return any(
        first in second
        or any(first.endswith(second[:length]) for length in range(2, len(second)) if not second.isascii())
        for first, second in ((one, other), (other, one))
    )
