"""Rank a selection's key phrases, or the values of one of its columns, by the texts that hold them."""

import threading
from collections import Counter
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from citu.atlas import Atlas
from citu.atlas.axes import ByColumn
from citu.atlas.columns import Prose
from citu.atlas.contents import Contents, Ints
from citu.atlas.selected import Selected
from citu.atlas.text.finding import any_of
from citu.findings.key_phrases import CALENDAR
from citu.model.errors import UserError
from citu.model.selection import Selection
from citu.model.views import Count
from extraction.folding import fold

LISTED = 100
NOMINATING = 4_000
"""Texts, evenly spread, whose key phrases are the candidates. All texts are then counted."""
INSIDE = 0.9
"""A phrase is only a part of a longer one that stands in this share of its texts."""
KEYED = 0.1
"""A word that is a key phrase in a smaller share of the texts that hold it is an everyday word, as 重点 is.

One that names a region is a subject all the same: in posts on an outbreak, 疫情 is too common to be a post's own.
"""
SPELLINGS = 10
"""Spellings that are looked at, for each phrase that is wanted."""
REMEMBERED = 4

_Holders = list[tuple[str, Ints]]
_KNOWN: WeakKeyDictionary[Contents, dict[tuple[bytes, bytes, int], _Holders]] = WeakKeyDictionary()
_LOCK = threading.Lock()


@dataclass(frozen=True)
class RankedPhrase:
    phrase: str
    count: int
    """The selected texts that hold it, as a search counts them."""
    share: float
    merged: tuple[str, ...] = ()
    """The phrases that the user has merged into it, which count too."""


@dataclass(frozen=True)
class PhraseList:
    count: Count
    """All that is selected."""
    phrases: tuple[RankedPhrase, ...]


def phrase_list(atlas: Atlas, selection: Selection, most: int, column: str | None) -> PhraseList:
    selected = atlas.select(selection)
    return PhraseList(selected.count, tuple(ranked(atlas, selected, most, column)))


def ranked(atlas: Atlas, selected: Selected, most: int, column: str | None) -> dict[RankedPhrase, Selected]:
    """Give each phrase, the commonest first → the part of the selection that holds it."""
    holding = _phrases(atlas, selected, most) if column is None else _values(selected, most, column)
    counts = Counter({phrase: len(part.counted) for phrase, part in holding.items()})
    total = len(selected.counted)
    found = {}
    for phrase, count in (+counts).most_common():
        merged = () if column else tuple(atlas.merged_with(phrase)[1:])
        found[RankedPhrase(phrase, count, count / total, merged)] = holding[phrase]
    return found


def _phrases(atlas: Atlas, selected: Selected, most: int) -> dict[str, Selected]:
    """The last selections are remembered, as the list, the cloud and the network ask for the same."""
    key = selected.passing.tobytes(), selected.counted.tobytes(), max(most, LISTED)
    with _LOCK:  # a second request waits for the answer, as working beside the first would slow both
        known = _KNOWN.setdefault(selected.contents, {})
        if (found := known.get(key)) is None:
            found = known[key] = _nominated(atlas, selected, max(most, LISTED))
        if len(known) > REMEMBERED:
            del known[next(iter(known))]
    return {phrase: selected.only(rows) for phrase, rows in found[:most]}


def _nominated(atlas: Atlas, selected: Selected, most: int) -> _Holders:
    """Choose by how often a phrase is a key phrase, as the words that most texts merely hold say nothing."""
    step = max(1, len(selected.counted) // NOMINATING)
    keyed, spelling = Counter[str](), dict[str, str]()
    spelled = atlas.keyed(selected.numbers(selected.counted[::step])).most_common(SPELLINGS * most)
    for phrase, count in spelled:
        keyed[spelling.setdefault(fold(phrase), phrase)] += count * step
    labels = [region.label_phrases for region in atlas.children()]
    named = {spelling.setdefault(fold(phrase), phrase) for label in labels for phrase in label}
    commonest = [phrase for phrase, _ in keyed.most_common(most + most // 2)]
    leading = [spelling[fold(label[0])] for label in labels if label]
    phrases = [phrase for phrase in dict.fromkeys(commonest + leading) if not CALENDAR.fullmatch(phrase)]
    queries = [any_of(atlas.merged_with(phrase)) for phrase in phrases]
    found = zip(phrases, selected.contents.holders(selected.passing, queries), strict=True) if phrases else ()
    is_counted = np.bincount(selected.counted, minlength=len(selected.contents.dot))
    subjects, weights = [], {}
    for phrase, rows in found:
        least = KEYED * is_counted[rows].sum()
        if least and (phrase in named or keyed[phrase] >= least):
            subjects.append((phrase, rows))
            weights[phrase] = max(keyed[phrase], least)
    subjects.sort(key=lambda subject: -weights[subject[0]])
    sizes = {fold(phrase): len(rows) for phrase, rows in subjects}
    return [
        subject
        for subject, (key, size) in zip(subjects, sizes.items(), strict=True)
        if not any(key in other and key != other and n >= INSIDE * size for other, n in sizes.items())
    ]


def _values(selected: Selected, most: int, name: str) -> dict[str, Selected]:
    if selected.contents.column(name) is None:
        raise UserError("values.none_such", name=name)
    axis = ByColumn(name)
    values = [value for value, _ in selected.commonest(axis, most) if not isinstance(value, Prose)]
    return {value: selected.with_values(axis, [value]) for value in values}
