"""Count in what surroundings the candidates stand: in a title, in quotes, after a preposition and so on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.combined.batches import Batch, batch_bounds
from extraction.combined.survey import Survey
from extraction.words.institutions import within_names
from extraction.words.parts_of_speech import Role, Tag

QUOTES = '“”"「」『』《》〈〉‘’'
OPENING = 25
"""Characters at the start and the end of a text in which a byline stands."""


class Contexts:
    """The counts in all documents are made at once, and those in single documents for one batch at a time.

    Two more counts are the frequency of a candidate's commonest form with one more word on the left, and on the right.
    """

    def __init__(self, survey: Survey) -> None:
        conditions, mentions = _conditions(survey), survey.mentions
        self._names = [*conditions, "left_growth", "right_growth"]
        sizes = len(survey.words.tokens), len(survey.words.tokens), len(mentions.phrase)
        self._bits = list(map(_bits, zip(*conditions.values(), strict=True), sizes))
        del conditions

        is_listed = np.zeros(len(mentions.frequency), bool)
        is_listed[mentions.phrase[survey.shortlist.mention]] = True
        self._row = np.cumsum(is_listed, dtype=np.int32) * is_listed - 1
        """Candidate → its row of `_overall`, or -1 if no document shortlists it."""
        self._overall = np.zeros((np.count_nonzero(is_listed), len(self._names)), np.int32)
        for bounds in batch_bounds(survey):
            own = slice(*mentions.first[survey.words.bounds[list(bounds)]])
            phrase = mentions.phrase[own].astype(np.intp)
            self._count(survey, own, self._row[phrase], mentions.frequency[phrase], self._overall)

    def here(self, batch: Batch) -> dict[str, Floats]:
        """Give a context's name → each entry's mentions in it."""
        counts = np.zeros((len(batch.mention), len(self._names)), np.int32)
        uses = batch.survey.mentions.here[batch.mentions]
        self._count(batch.survey, batch.mentions, batch.entry_of_mentions(), uses, counts)
        return self._named(counts)

    def overall(self, batch: Batch) -> dict[str, Floats]:
        """Give the same for each entry's candidate, in all documents."""
        return self._named(self._overall.take(self._row[batch.phrase], axis=0))

    def _named(self, counts: Ints) -> dict[str, Floats]:
        return dict(zip(self._names, counts.T.astype(np.float32, order="C"), strict=True))

    def _count(self, survey: Survey, own: slice, rows: Ints, uses: Ints, counts: Ints) -> None:
        first, token, (before, after, bits) = survey.mentions.first, survey.mentions.token, self._bits
        _count(int(own.start), rows, uses, first, token, before, after, bits, counts)


class _Condition(NamedTuple):
    """A mention is in a context if all three hold."""

    before: Flags | None = None
    """Token → whether it holds for a mention that begins with it."""
    after: Flags | None = None
    """Token → whether it holds for a mention that ends just before it."""
    own: Flags | None = None
    """Mention → whether it holds."""


def _conditions(survey: Survey) -> dict[str, _Condition]:
    corpus, words = survey.corpus, survey.words
    role, is_gap = words.role[words.word], words.tag <= Tag.PLACE_OR_TIME
    in_title, opening, closing = _margins(survey)
    quote = np.isin(corpus.alphabet, list(map(ord, QUOTES)))[corpus.symbols[words.tokens.start]]
    name_behind, body_ahead = within_names(words)
    follows_gap, follows_name, previous = np.roll(is_gap, 1), np.roll(name_behind, 1), np.roll(role, 1)
    outside_duplicated, outside_extracted = ~survey.cuts_duplicated, ~survey.cuts_extracted
    return {
        "mentions": _Condition(),
        "in_title": _Condition(in_title),
        "free_left": _Condition(follows_gap),
        "free_right": _Condition(after=is_gap),
        "free": _Condition(follows_gap, is_gap),
        "free_in_title": _Condition(follows_gap & in_title, is_gap),
        "quoted": _Condition(np.roll(quote, 1), quote),
        "opening": _Condition(opening, opening),
        "closing": _Condition(closing),
        "as_noun": _Condition((previous == Role.BEFORE_NOUN) | (previous == Role.COUNTING)),
        "as_verb": _Condition(previous == Role.BEFORE_VERB),
        "after_preposition": _Condition(previous == Role.PREPOSITION),
        "before_stop": _Condition(after=role == Role.STOP),
        "before_verb": _Condition(after=(role == Role.BEFORE_VERB) | (role == Role.PREPOSITION)),
        "before_place": _Condition(after=role == Role.PLACE),
        "before_body": _Condition(after=body_ahead),
        "after_name": _Condition(follows_name),
        "inside_name": _Condition(follows_name, body_ahead),
        "duplicated": _Condition(own=survey.duplicated),
        "outside_duplicated": _Condition(outside_duplicated, outside_duplicated),
        "extracted": _Condition(own=survey.extracted),
        "outside_extracted": _Condition(outside_extracted, outside_extracted),
        "cut_left": _Condition(survey.cuts_extracted),
        "cut_right": _Condition(after=survey.cuts_extracted),
    }


def _margins(survey: Survey) -> tuple[Flags, Flags, Flags]:
    """Tell for each token whether it is in its document's title, among its first words, and among its last."""
    corpus, starts, bounds = survey.corpus, survey.words.tokens.start, survey.words.bounds
    ends = np.column_stack([corpus.title_ends, corpus.title_ends + OPENING + 1, corpus.starts[1:] - OPENING])
    cuts = np.maximum.accumulate(np.searchsorted(starts, ends.astype(np.int32)), axis=1)
    sizes = np.diff(np.column_stack([bounds[:-1], cuts.clip(max=bounds[1:, None]), bounds[1:]]))
    part = np.repeat(np.tile(np.arange(4, dtype=np.uint8), len(corpus)), sizes.ravel())
    return part == 0, part == 1, part == 3


def _bits(conditions: Sequence[Flags | None], size: int) -> Ints:
    """Give each condition a bit, in a row of bytes for each eight."""
    bits = np.empty((-(-len(conditions) // 8), size), np.uint8)
    bits[:] = np.packbits([flags is None for flags in conditions], bitorder="little")[:, None]
    for number, flags in enumerate(conditions):
        if flags is not None:
            bits[number // 8] |= flags.view(np.uint8) * np.uint8(1 << number % 8)
    return bits


@compiled
def _count(
    skipped: int, rows: Ints, uses: Ints, first: Ints, token: Ints,
    bits_before: Ints, bits_after: Ints, own_bits: Ints, counts: Ints,
) -> None:  # fmt: skip
    """Add the mentions that follow the `skipped` to their rows. `uses` says how common each one's candidate is."""
    left = counts.shape[1] - 2
    for index in range(len(rows)):
        row = rows[index]
        if row < 0:
            continue
        mention = skipped + index
        head = token[mention]
        size = mention - first[head] + 1
        bits = 0
        for byte in range(len(own_bits)):
            bits |= (
                bits_before[byte, head] & bits_after[byte, head + size] & own_bits[byte, mention]
            ) << 8 * byte
        for column in range(left):
            counts[row, column] += bits >> column & 1
        leftward = first[head - 1] + size
        if leftward < first[head] and uses[leftward - skipped] > counts[row, left]:
            counts[row, left] = uses[leftward - skipped]
        if mention + 1 < first[head + 1] and uses[index + 1] > counts[row, left + 1]:
            counts[row, left + 1] = uses[index + 1]
