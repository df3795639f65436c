"""Find the key phrases that one set of documents holds much more often than another."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy import sparse

from citu.atlas import Atlas
from citu.atlas.selected import Selected
from citu.atlas.text.counting import PhraseCounter
from citu.atlas.text.finding import any_of
from citu.findings import significance
from citu.findings.completing import completed
from citu.findings.views import PhraseChange, PhraseChanges
from citu.model.edits import banned
from extraction.arrays import Flags
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.vectors import count_phrases

MOST_CHARACTERS = 6_000_000
"""Read on each side, so that a comparison takes seconds however large the project is."""
LEAST_KEYED = 3
"""Documents that must have it as a key phrase. With fewer it is a turn of speech, and no subject."""
LEAST_RATIO = 2.0
"""In a large corpus even a slight change is beyond chance, but it is no trend."""
SAME_STORY = 0.6
"""A phrase adds nothing if a stronger one, listed already, shares this much of its documents."""
LISTED = 30
CONTEXTS = 40
"""Documents in which the words around a phrase are looked at."""
_CALENDAR = re.compile(
    r"(?:[第前]?[\d〇一二三四五六七八九十]{1,4}(?:个月|月份|年度|季度|[年月日号])|[上下]半年|[\d\W])+"
)
"""Every period has its own name, which is no news."""


@dataclass(frozen=True)
class _Side:
    texts: list[str]
    keyed: Counter[str]
    """A key phrase as spelled → documents."""


def phrase_changes(atlas: Atlas, before: Selected, after: Selected) -> PhraseChanges:
    if not before.count.documents or not after.count.documents:
        return PhraseChanges((), (), before.count.documents, after.count.documents)
    earlier, later = _read(atlas, before), _read(atlas, after)
    sizes = len(earlier.texts), len(later.texts)
    phrases = _candidates(earlier.keyed + later.keyed)
    if not phrases:
        return PhraseChanges((), (), *sizes)
    texts = earlier.texts + later.texts
    corpus = Corpus(texts)
    holders = _holders(atlas, corpus, phrases)
    # Only the listed phrases are worth completing. They are then counted as they will be shown.
    for index in chain(*_ranked(phrases, holders, sizes[0])):
        own = holders[:, [index]].nonzero()[0]
        some = own[:: -(-len(own) // CONTEXTS)]
        phrases[index] = completed(phrases[index], [texts[text] for text in some])
    # A completed phrase is no document's key phrase, so a ban has not removed it.
    bans = banned(atlas.edits())
    phrases = list({fold(phrase): phrase for phrase in phrases if fold(phrase) not in bans}.values())
    if not phrases:
        return PhraseChanges((), (), *sizes)
    holders = _holders(atlas, corpus, phrases)
    rising, falling = (tuple(changes.values()) for changes in _ranked(phrases, holders, sizes[0]))
    return PhraseChanges(_confirmed(atlas, rising, before), falling, *sizes)


def _ranked(phrases: list[str], holders: sparse.csc_array, split: int) -> list[dict[int, PhraseChange]]:
    """The rising and the falling phrases by their indices, strongest first. The later texts start at `split`."""
    earlier, later = holders[:split], holders[split:]
    then, now, size = earlier.sum(axis=0), later.sum(axis=0), later.shape[0]
    strength, clear = (
        significance.strength(then, split, now, size),
        significance.is_clear(then, split, now, size),
    )

    def listed(grew: Flags, where: sparse.csc_array) -> dict[int, PhraseChange]:
        order = sorted(np.flatnonzero(clear & grew).tolist(), key=lambda i: (-strength[i], -len(phrases[i])))
        kept = _distinct(order, phrases, where)
        counts = ((i, int(then[i]), int(now[i])) for i in kept)
        return {
            i: PhraseChange(phrases[i], old, new, float(strength[i]), old / split, new / size, new=not old)
            for i, old, new in counts
        }

    return [
        listed(now / size >= LEAST_RATIO * then / split, later),
        listed(then / split >= LEAST_RATIO * now / size, earlier),
    ]


def _confirmed(atlas: Atlas, rising: Sequence[PhraseChange], before: Selected) -> tuple[PhraseChange, ...]:
    """Look for the phrases that seem new in all of the baseline, and not only in what was read of it."""
    if not (unseen := [change.phrase for change in rising if change.new]):
        return tuple(rising)
    spellings = [*unseen, *(key for key, phrase in atlas.aliases.items() if phrase in unseen)]
    found = before.where(before.contents.matches(any_of(spellings)))
    counter = PhraseCounter(unseen, atlas.aliases)
    holders = Counter(phrase for text in atlas.texts(found.numbers()) for phrase in counter.count(text))
    return tuple(
        replace(change, new=False, before_share=holders[change.phrase] / len(before.rows))
        if holders[change.phrase]
        else change
        for change in rising
    )


def _read(atlas: Atlas, selected: Selected) -> _Side:
    side, characters = _Side([], Counter()), 0
    for record in atlas.records(
        np.random.default_rng(0).permutation(selected.numbers(selected.counted)).tolist()
    ):
        side.texts.append(record.document.full_text)
        side.keyed.update(record.keyphrases)
        characters += len(side.texts[-1])
        if characters >= MOST_CHARACTERS:
            break
    return side


def _candidates(keyed: Counter[str]) -> list[str]:
    """Each in its commonest spelling."""
    spelling: dict[str, str] = {}
    documents: Counter[str] = Counter()
    for phrase, count in keyed.most_common():
        documents[spelling.setdefault(fold(phrase), phrase)] += count
    return [
        phrase
        for phrase, count in documents.items()
        if count >= LEAST_KEYED and not _CALENDAR.fullmatch(phrase)
    ]


def _holders(atlas: Atlas, corpus: Corpus, phrases: list[str]) -> sparse.csc_array:
    """Texts × phrases: 1 where the text holds the phrase, or one that the user has merged into it."""
    column = {fold(phrase): index for index, phrase in enumerate(phrases)}
    for alias, phrase in atlas.aliases.items():
        if fold(phrase) in column:
            column[alias] = column[fold(phrase)]
    spellings = np.arange(len(column))
    merging = sparse.csr_array(
        (np.ones(len(column)), (spellings, list(column.values()))), (len(column), len(phrases))
    )
    return (count_phrases(corpus, list(column)) @ merging > 0).astype(np.int32).tocsc()


def _distinct(ranked: list[int], phrases: list[str], holders: sparse.csc_array) -> list[int]:
    """Leave out the parts and extensions of a stronger phrase, and its constant companions."""
    kept: dict[int, set[int]] = {}
    for index in ranked:
        own = set(holders.indices[holders.indptr[index] : holders.indptr[index + 1]].tolist())
        key = fold(phrases[index])
        for other, theirs in kept.items():
            nested = key in fold(phrases[other]) or fold(phrases[other]) in key
            if len(own & theirs) >= SAME_STORY * (len(own) if nested else max(len(own), len(theirs))):
                break
        else:
            kept[index] = own
            if len(kept) == LISTED:
                break
    return list(kept)
