"""Choose what a map's dots are. A dot should be about one thing, and a map needs many of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from citu.atlas.passages.cutting import LEAST, character_pairs, cut
from citu.model.passages import Reason, Unit

LONG, FEW = 5000, 100
"""Characters from which a text, of some four pages, has room for several subjects, and a number of documents.

More documents make a map by themselves, so they must be longer in proportion.
"""
ENOUGH_ALONE = 8
"""Passages, which can make two regions. One document is no map in any case."""
MOSTLY_LONG, MOSTLY_DIGESTS = 0.75, 0.6
"""Shares of all the text. One long speech among the news is no reason to cut up the rest."""
UNRELATED = 0.7
"""A document is a digest if two of its passages are this seldom more alike than either is to a stranger's.

Items that have nothing in common give 1/2, three long ones 2/3, and a text on one subject nearly 1.
"""
SAMPLE, READ, COMPARED = 40, 10_000, 12
"""The documents that are looked at, the characters that are read of each, and the passages taken from those."""


def choose(texts: Sequence[str]) -> tuple[Unit, Reason]:
    """`texts` have their titles as the first line."""
    lengths = np.fromiter(map(len, texts), np.int64, len(texts))
    long = lengths >= LONG * max(len(texts) / FEW, 1)
    if lengths[long].sum() > MOSTLY_LONG * lengths.sum() or (
        len(texts) == 1 and len(cut(texts[0], "passage")) >= ENOUGH_ALONE
    ):
        return "passage", "long"
    if lengths[lengths >= 3 * LEAST].sum() > MOSTLY_DIGESTS * lengths.sum() and _are_digests(texts, lengths):
        return "passage", "digests"
    return "document", "usual"


def _are_digests(texts: Sequence[str], lengths: NDArray[np.int64]) -> bool:
    """Judge by the documents that lie at even steps through all the text."""
    steps = (np.arange(SAMPLE) + 0.5) / SAMPLE * lengths.sum()
    drawn = Counter(np.searchsorted(lengths.cumsum(), steps).tolist())
    owners, passages = [], []
    for index in drawn:
        text = texts[index][:READ].partition("\n")[2]
        stretches = cut(text, "passage")
        for start, end in stretches[:: -(-len(stretches) // COMPARED)]:
            owners.append(index)
            passages.append(character_pairs(text[start:end]))
    owner, digests = np.array(owners), 0
    likeness = _likeness(passages, owner)
    for index, times in drawn.items():
        rows, own = likeness[owner == index], owner == index
        # Among many passages, neighbours may be of one item.
        within = rows[:, own][np.triu_indices(len(rows), 1 if len(rows) < 5 else 2)]
        strangers = np.sort(rows[:, ~own], axis=None)
        if len(within) and len(strangers):
            sides: tuple[Literal["left", "right"], ...] = "left", "right"
            beaten = np.mean([np.searchsorted(strangers, within, side) for side in sides])
            digests += times * (beaten < UNRELATED * len(strangers))
    return bool(digests > MOSTLY_DIGESTS * SAMPLE)


def _likeness(passages: Sequence[set[str]], owner: NDArray[np.int64]) -> NDArray[np.float64]:
    """Give the cosine of each two passages, in which a pair of characters weighs more the fewer documents hold it."""
    codes: dict[str, int] = {}
    columns = np.array([codes.setdefault(pair, len(codes)) for pairs in passages for pair in pairs], int)
    rows = np.repeat(np.arange(len(passages)), [len(pairs) for pairs in passages])
    holders = np.bincount(np.unique(owner[rows] * len(codes) + columns) % max(len(codes), 1))
    weights = np.log((len(set(owner)) + 1) / holders.clip(2))[columns]  # as a stranger's match has two
    vectors = sparse.csr_array((weights, (rows, columns)), (len(passages), len(codes) + 1))
    products = (vectors @ vectors.T).toarray()
    norms = np.sqrt(products.diagonal()).clip(1e-9)
    return np.asarray(products / norms / norms[:, None]).round(9)
