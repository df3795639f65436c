"""Choose what a map's dots are. A dot should be about one thing, and a map needs many of them."""

from collections import Counter
from collections.abc import Sequence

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
LEAST_ITEMS = 3
FORMULA = 4
"""A passage is a template's, and no item, if so many other documents of the sample have one with most of its words."""
SAMPLE, READ, COMPARED = 40, 10_000, 12
"""The documents that are looked at, the characters that are read of each, and the passages taken from those."""


def choose(texts: Sequence[str], lengths: NDArray[np.int64]) -> tuple[Unit, Reason]:
    """`texts` have their titles as the first line. Only a few are read."""
    long = lengths >= LONG * max(len(texts) / FEW, 1)
    if lengths[long].sum() > MOSTLY_LONG * lengths.sum() or (
        len(texts) == 1 and len(cut(texts[0], "passage")) >= ENOUGH_ALONE
    ):
        return "passage", "long"
    if lengths[lengths >= LEAST_ITEMS * LEAST].sum() > MOSTLY_DIGESTS * lengths.sum() and _are_digests(
        texts, lengths
    ):
        return "passage", "digests"
    return "document", "usual"


def _are_digests(texts: Sequence[str], lengths: NDArray[np.int64]) -> bool:
    """Judge by the documents that lie at even steps through all the text."""
    steps = (np.arange(SAMPLE) + 0.5) / SAMPLE * lengths.sum()
    drawn = Counter(np.searchsorted(lengths.cumsum(), steps).tolist())
    held, owner = _sample([texts[index] for index in drawn])
    belongs = sparse.csr_array(owner[:, None] == np.arange(len(drawn)), dtype=float)
    shared = (held @ held.T).toarray()
    echoes = ((shared > shared.diagonal()[:, None] / 2) @ belongs > 0).sum(axis=1) - 1
    is_item = echoes < min(FORMULA, max(len(drawn) - 1, 1))
    # A pair of characters weighs more the fewer documents hold it, but no more within one than between two.
    holders = (belongs.T @ held > 0).sum(axis=0)
    vectors = held * np.log((len(drawn) + 1) / holders.clip(2))
    products = (vectors @ vectors.T).toarray()
    norms = np.sqrt(products.diagonal()).clip(1e-9)
    likeness = (products / norms / norms[:, None]).round(9)
    digests = (
        times
        for document, times in enumerate(drawn.values())
        if _is_digest(likeness, is_item & (owner == document), is_item & (owner != document))
    )
    return sum(digests) > MOSTLY_DIGESTS * SAMPLE


def _sample(texts: Sequence[str]) -> tuple[sparse.csr_array, NDArray[np.int64]]:
    """Give some passages × the pairs of characters that they hold, and each one's index among the texts.

    Code, figures and translations are left out: they share no words with the prose beside them, yet belong to it.
    """
    codes: dict[str, int] = {}
    owners, columns, ends = [], [], [0]
    for index, whole in enumerate(texts):
        stretches = cut(text := whole[:READ].partition("\n")[2], "passage")
        for start, end in stretches[:: -(-len(stretches) // COMPARED)]:
            pairs = [pair for pair in character_pairs(text[start:end]) if not pair.isascii()]
            if 4 * len(pairs) > end - start:
                owners.append(index)
                columns += [codes.setdefault(pair, len(codes)) for pair in pairs]
                ends.append(len(columns))
    held = sparse.csr_array((np.ones(len(columns)), columns, ends), (len(owners), len(codes)))
    return held, np.array(owners, np.int64)


def _is_digest(likeness: NDArray[np.float64], own: NDArray[np.bool_], others: NDArray[np.bool_]) -> bool:
    rows = likeness[own]
    if len(rows) < LEAST_ITEMS or not others.any():
        return False
    # Among many passages, neighbours may be of one item.
    within = rows[:, own][np.triu_indices(len(rows), 1 if len(rows) < 5 else 2)]
    strangers = np.sort(rows[:, others], axis=None)
    beaten = (strangers.searchsorted(within, "left") + strangers.searchsorted(within, "right")).mean() / 2
    return bool(beaten < UNRELATED * len(strangers))
