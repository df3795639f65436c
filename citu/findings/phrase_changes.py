"""Find the key phrases that one set of texts holds much more often than another."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from citu.atlas import Atlas
from citu.atlas.contents import Ints
from citu.atlas.holdings import Sample, sample_of
from citu.atlas.selected import Selected
from citu.atlas.text.counting import PhraseCounter
from citu.atlas.text.finding import any_of
from citu.findings import significance
from citu.findings.completing import completed, may_be_fragment
from citu.findings.key_phrases import CALENDAR, LEAST_KEYED, distinct
from citu.findings.views import PhraseChange, PhraseChanges
from citu.model.edits import banned
from extraction.folding import fold

LEAST_RATIO = 2.0
"""In a large corpus even a slight change is beyond chance, but it is no trend."""
LISTED = 30
LOOKED_AT = 300
"""The strongest phrases each way, among which the listed ones are sought."""
CONTEXTS = 20
"""Texts in which the words around a phrase are looked at."""


class _Held(NamedTuple):
    """A phrase with the numbers of the texts that hold it."""

    phrase: str
    here: Ints
    """On the side that has it more often."""
    there: Ints


def phrase_changes(atlas: Atlas, before: Selected, after: Selected) -> PhraseChanges:
    if not before.count.documents or not after.count.documents:
        return PhraseChanges((), (), before.count.documents, after.count.documents)
    earlier, later = sample_of(atlas, before), sample_of(atlas, after)
    sizes = len(earlier.rows), len(later.rows)
    tried = np.flatnonzero(earlier.keyed + later.keyed >= LEAST_KEYED)
    then, now = earlier.holders[tried], later.holders[tried]
    order = np.argsort(-significance.strength(then, sizes[0], now, sizes[1]), kind="stable")
    order = order[significance.is_clear(then, sizes[0], now, sizes[1])[order]]
    old, new = then[order] / sizes[0], now[order] / sizes[1]
    numbers = before.contents.number
    grown = _listed(atlas, numbers, tried[order[new >= LEAST_RATIO * old]], later, earlier)
    shrunk = _listed(atlas, numbers, tried[order[old >= LEAST_RATIO * new]], earlier, later)
    rising = _changes([(one.phrase, len(one.there), len(one.here)) for one in grown], *sizes)
    falling = _changes([(one.phrase, len(one.here), len(one.there)) for one in shrunk], *sizes)
    if sizes[0] < len(before.counted):
        rising = _confirmed(atlas, rising, before)
    return PhraseChanges(rising, falling, *sizes)


def _listed(atlas: Atlas, numbers: Ints, ranked: Ints, here: Sample, there: Sample) -> list[_Held]:
    """Choose and complete the phrases to list, of those that stand out here. `numbers` is row → its number."""
    chosen = [i for i in ranked[:LOOKED_AT].tolist() if not CALENDAR.fullmatch(here.phrases[i])]
    holders = []
    for side in (here, there):
        held = side.held[:, chosen].tocsc()
        holders.append(np.split(numbers[side.rows][held.indices], held.indptr[1:-1]))
    found = list(map(_Held, [here.phrases[i] for i in chosen], *holders))
    found = [found[place] for place in islice(distinct(one[:2] for one in found), LISTED)]
    # A completed phrase is no text's key phrase, so a ban has not removed it.
    bans = banned(atlas.edits())
    found = [one for one in _completed(atlas, found) if fold(one.phrase) not in bans]
    ratio = LEAST_RATIO * len(here.rows) / len(there.rows)
    found = [one for one in found if len(one.here) >= ratio * len(one.there)]
    return [found[place] for place in distinct(one[:2] for one in found)]


def _completed(atlas: Atlas, found: list[_Held]) -> list[_Held]:
    """Complete the fragments, and count them as they will be shown. A phrase that the user has merged is whole."""
    merged = set(atlas.aliases.values())
    texts: dict[int, str] = {}

    def read(wanted: list[Ints]) -> None:
        unread = sorted({number for some in wanted for number in some.tolist()} - texts.keys())
        texts.update(zip(unread, atlas.texts(unread), strict=True))

    def holding(phrase: str, numbers: Ints) -> Ints:
        key = fold(phrase)
        holds = [phrase in texts[number] or key in fold(texts[number]) for number in numbers.tolist()]
        return np.compress(holds, numbers)

    contexts = {
        one.phrase: np.sort(one.here)[:: -(-len(one.here) // CONTEXTS)]
        for one in found
        if one.phrase not in merged and may_be_fragment(one.phrase)
    }
    read(list(contexts.values()))
    wholes = {
        phrase: whole
        for phrase, some in contexts.items()
        if (whole := completed(phrase, [texts[number] for number in some.tolist()])) != phrase
    }
    read([side for one in found if one.phrase in wholes for side in (one.here, one.there)])
    return [
        _Held(name, holding(name, one.here), holding(name, one.there))
        if (name := wholes.get(one.phrase))
        else one
        for one in found
    ]


def _changes(counts: list[tuple[str, int, int]], earlier: int, later: int) -> tuple[PhraseChange, ...]:
    then, now = np.array([count[1:] for count in counts], int).reshape(-1, 2).T
    strengths = significance.strength(then, earlier, now, later).tolist()
    changes = (
        PhraseChange(phrase, old, new, strength, old / earlier, new / later, new=not old)
        for (phrase, old, new), strength in zip(counts, strengths, strict=True)
    )
    return tuple(sorted(changes, key=lambda change: -change.strength))


def _confirmed(atlas: Atlas, rising: Sequence[PhraseChange], before: Selected) -> tuple[PhraseChange, ...]:
    """Look for the phrases that seem new in all of the baseline, and not only in what was read of it."""
    if not (unseen := [change.phrase for change in rising if change.new]):
        return tuple(rising)
    spellings = [spelling for phrase in unseen for spelling in atlas.merged_with(phrase)]
    found = before.where(before.contents.matches(any_of(spellings)))
    counter = PhraseCounter(unseen, atlas.aliases)
    holders = Counter(phrase for text in atlas.texts(found.numbers()) for phrase in counter.count(text))
    return tuple(
        replace(change, new=False, before_share=holders[change.phrase] / len(before.rows))
        if holders[change.phrase]
        else change
        for change in rising
    )
