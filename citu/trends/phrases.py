"""Find the key phrases that one set of documents holds much more often than another."""

import json
import re
import sqlite3
from collections import Counter
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from citu.trends import chance
from citu.trends.completing import completed
from citu.trends.views import PhraseChange, PhraseChanges
from extraction.arrays import Flags, Ints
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


def phrase_changes(database: sqlite3.Connection, before: Ints, after: Ints) -> PhraseChanges:
    """Between the documents with these numbers."""
    if not len(before) or not len(after):
        return PhraseChanges((), (), len(before), len(after))
    earlier, later = _read(database, before), _read(database, after)
    sizes = len(earlier.texts), len(later.texts)
    phrases = _candidates(earlier.keyed + later.keyed)
    if not phrases:
        return PhraseChanges((), (), *sizes)
    texts = earlier.texts + later.texts
    corpus = Corpus(texts)
    holders = _holders(database, corpus, phrases)
    # Only the listed phrases are worth completing. They are then counted as they will be shown.
    for index in chain(*_ranked(phrases, holders, sizes[0])):
        own = holders[:, [index]].nonzero()[0]
        some = own[:: -(-len(own) // CONTEXTS)]
        phrases[index] = completed(phrases[index], [texts[text] for text in some])
    # A completed phrase is no document's key phrase, so a ban has not removed it.
    bans = database.execute("SELECT value FROM edits, json_each(words) WHERE kind = 'ban_phrase'")
    banned = {fold(phrase) for (phrase,) in bans}
    phrases = list({fold(phrase): phrase for phrase in phrases if fold(phrase) not in banned}.values())
    if not phrases:
        return PhraseChanges((), (), *sizes)
    holders = _holders(database, corpus, phrases)
    rising, falling = (tuple(changes.values()) for changes in _ranked(phrases, holders, sizes[0]))
    return PhraseChanges(rising, falling, *sizes)


def _ranked(phrases: list[str], holders: sparse.csc_array, split: int) -> list[dict[int, PhraseChange]]:
    """The rising and the falling phrases by their indices, strongest first. The later texts start at `split`."""
    earlier, later = holders[:split], holders[split:]
    then, now, size = earlier.sum(axis=0), later.sum(axis=0), later.shape[0]
    strength, clear = chance.strength(then, split, now, size), chance.is_clear(then, split, now, size)

    def listed(grew: Flags, where: sparse.csc_array) -> dict[int, PhraseChange]:
        order = sorted(np.flatnonzero(clear & grew).tolist(), key=lambda i: (-strength[i], -len(phrases[i])))
        kept = _distinct(order, phrases, where)
        return {i: PhraseChange(phrases[i], int(then[i]), int(now[i]), float(strength[i])) for i in kept}

    return [
        listed(now / size >= LEAST_RATIO * then / split, later),
        listed(then / split >= LEAST_RATIO * now / size, earlier),
    ]


def _read(database: sqlite3.Connection, numbers: Ints) -> _Side:
    side, characters = _Side([], Counter()), 0
    query = """SELECT title || char(10) || text, keyphrases
               FROM documents JOIN built.places ON document = number WHERE number = ?"""
    for number in np.random.default_rng(0).permutation(numbers):
        for text, keyphrases in database.execute(query, (int(number),)):
            side.texts.append(text)
            side.keyed.update(json.loads(keyphrases))
            characters += len(text)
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


def _holders(database: sqlite3.Connection, corpus: Corpus, phrases: list[str]) -> sparse.csc_array:
    """Texts × phrases: 1 where the text holds the phrase, or one that the user has merged into it."""
    column = {fold(phrase): index for index, phrase in enumerate(phrases)}
    for alias, phrase in database.execute("SELECT key, phrase FROM built.aliases"):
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
