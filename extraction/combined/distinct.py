"""Fill each document's list so that every phrase adds something to those above it.

This is Ong and Chen's removal within one document: the longer phrase is taken, its occurrences are used up,
and a shorter one counts only where it stands outside them.
"""

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.combined.candidates import Mentions
from extraction.keyphrases import PER_DOCUMENT

RIVAL = 0.25
"""A name with this share of the score of a piece of it is taken first, if that piece stands nowhere else."""


@compiled
def distinct(
    ranked: Ints, bounds: Ints, scores: Floats, insists: Flags, is_name: Flags, first_mention: Ints,
    next_mention: Ints, mentions: Mentions, starts: Ints, symbols: Ints,
) -> tuple[Ints, Floats]:  # fmt: skip
    """Give the entries that are taken, and their scores. `bounds` parts the `ranked` entries by document.

    A phrase may stand beside one longer or shorter form of itself, but no more: 秋粮收购 and 秋粮收购量.
    An entry that `insists` is taken as it is. `next_mention` chains the mentions of each entry.
    """
    taken, worth = np.empty(len(ranked), np.int32), np.empty(len(ranked), np.float32)
    begins, ends, counts = np.empty_like(ranked), np.empty_like(ranked), np.zeros_like(ranked)
    for place, entry in enumerate(ranked):
        mention = first_mention[entry]
        head = mentions.token[mention]
        begins[place], ends[place] = starts[head], starts[head + mention - mentions.first[head] + 1]
        while mention >= 0:
            counts[place] += 1
            mention = next_mention[mention]
    used, is_paired = np.zeros(len(starts), np.bool_), np.zeros(len(ranked), np.bool_)
    size = 0
    for document in range(len(bounds) - 1):
        first = size
        for due in range(bounds[document], bounds[document + 1]):
            if size - first == PER_DOCUMENT:
                break
            place = due
            for rival in range(due + 1, bounds[document + 1]):
                if insists[ranked[due]] or scores[ranked[rival]] < RIVAL * scores[ranked[due]]:
                    break
                if (
                    is_name[ranked[rival]]
                    and counts[rival] >= counts[due]
                    and _holds(symbols, begins, ends, rival, place)
                ):
                    place = rival
            kin, variants, is_longer = -1, 0, False
            for better in taken[first:size]:
                holds = _holds(symbols, begins, ends, place, better)
                if holds or better == place or _holds(symbols, begins, ends, better, place):
                    kin, variants, is_longer = better, variants + 1 + is_paired[better], holds
            own, mention = 0, first_mention[ranked[place]]
            while mention >= 0:
                head = mentions.token[mention]
                tokens = used[head : head + mention - mentions.first[head] + 1]
                own += not tokens.all() if is_longer else not tokens.any()
                mention = next_mention[mention]
            swallows = is_longer and counts[place] >= counts[kin]
            adds = own >= min(counts[place], 2) if kin < 0 else own > 1 and variants == 1 and not swallows
            if not (adds or insists[ranked[place]]):
                continue
            if kin >= 0:
                is_paired[kin] = is_paired[place] = True
            taken[size], worth[size] = place, scores[ranked[due]]
            size += 1
            mention = first_mention[ranked[place]]
            while mention >= 0:
                head = mentions.token[mention]
                used[head : head + mention - mentions.first[head] + 1] = True
                mention = next_mention[mention]
    return ranked[taken[:size]], worth[:size]


@compiled
def _holds(symbols: Ints, begins: Ints, ends: Ints, one: int, other: int) -> bool:
    """Tell whether one phrase is longer than the other, and has it among its characters."""
    length = ends[other] - begins[other]
    if length >= ends[one] - begins[one]:
        return False
    for start in range(begins[one], ends[one] - length + 1):
        same = 0
        while same < length and symbols[start + same] == symbols[begins[other] + same]:
            same += 1
        if same == length:
            return True
    return False
