"""Fill each document's list so that every phrase adds something to those above it.

This is Ong and Chen's removal within one document: the longer phrase is taken, its occurrences are used up,
and a shorter one counts only where it stands outside them.
"""

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled, inner
from extraction.combined.batches import Batch
from extraction.keyphrases import PER_DOCUMENT

RIVAL = 0.25
"""A name with this share of the score of a piece of it is taken first, if that piece stands nowhere else."""


def distinct(
    batch: Batch, ranked: Ints, scores: Floats, counts: Floats, insists: Flags, is_name: Flags
) -> tuple[Ints, Floats]:
    """Give those of the `ranked` entries that are taken, and their scores. The other arrays go by entry.

    A phrase may stand beside one longer or shorter form of itself, but no more: 秋粮收购 and 秋粮收购量.
    An entry that `insists` is taken as it is.
    """
    survey, places = batch.survey, batch.spans[ranked]
    bounds = np.searchsorted(np.maximum.accumulate(ranked), batch.bounds)
    own = scores[ranked], counts[ranked], insists[ranked], is_name[ranked]
    text = survey.corpus.symbols, places.start, places.length
    chains = (
        batch.mention[ranked],
        survey.shortlist.next_mention,
        survey.mentions.token,
        survey.mentions.first,
    )
    used = np.zeros(batch.tokens.stop - batch.tokens.start, bool)
    is_paired, (taken, turns) = np.zeros(len(ranked), bool), np.empty((2, len(ranked)), np.int64)
    size = _take(bounds, *own, *text, *chains, int(batch.tokens.start), used, is_paired, taken, turns)
    return ranked[taken[:size]], scores[ranked[turns[:size]]]


@compiled
def _take(
    bounds: Ints, scores: Floats, counts: Floats, insists: Flags, is_name: Flags,
    symbols: Ints, begins: Ints, lengths: Ints,
    leader: Ints, next_mention: Ints, token: Ints, first_mention: Ints,
    skipped: int, used: Flags, is_paired: Flags, taken: Ints, turns: Ints,
) -> int:  # fmt: skip
    """List the places in the ranking that are `taken`, each with the one whose turn it was, and count them.

    `used` marks the tokens, after the `skipped`, that a taken phrase holds.
    """
    size = 0
    for document in range(len(bounds) - 1):
        first = size
        for due in range(bounds[document], bounds[document + 1]):
            if size - first == PER_DOCUMENT:
                break
            place = due
            for rival in range(due + 1, bounds[document + 1]):
                if insists[due] or scores[rival] < RIVAL * scores[due]:
                    break
                if (
                    is_name[rival]
                    and counts[rival] >= counts[due]
                    and _holds(symbols, begins, lengths, rival, place)
                ):
                    place = rival
            kin, variants, is_longer = -1, 0, False
            for rank in range(first, size):
                better = taken[rank]
                holds = _holds(symbols, begins, lengths, place, better)
                if holds or better == place or _holds(symbols, begins, lengths, better, place):
                    kin, variants, is_longer = better, variants + 1 + is_paired[better], holds
            own, mention = 0, leader[place]
            while mention >= 0:
                spent, words = 0, mention - first_mention[token[mention]] + 1
                for word in range(words):
                    spent += used[token[mention] - skipped + word]
                own += spent < words if is_longer else spent == 0
                mention = next_mention[mention]
            if kin < 0:
                adds = own >= 2 or own >= counts[place]
            else:
                adds = own > 1 and variants == 1 and not (is_longer and counts[place] >= counts[kin])
            if not (adds or insists[place]):
                continue
            if kin >= 0:
                is_paired[kin] = is_paired[place] = True
            taken[size], turns[size] = place, due
            size += 1
            mention = leader[place]
            while mention >= 0:
                for word in range(mention - first_mention[token[mention]] + 1):
                    used[token[mention] - skipped + word] = True
                mention = next_mention[mention]
    return size


@inner
def _holds(symbols: Ints, begins: Ints, lengths: Ints, one: int, other: int) -> bool:
    """Tell whether one phrase is longer than the other, and has it among its characters."""
    length = lengths[other]
    if length >= lengths[one]:
        return False
    for start in range(begins[one], begins[one] + lengths[one] - length + 1):
        same = 0
        while same < length and symbols[start + same] == symbols[begins[other] + same]:
            same += 1
        if same == length:
            return True
    return False
