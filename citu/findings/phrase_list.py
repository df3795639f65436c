"""Rank a selection's key phrases, or the values of one of its columns, by the texts that hold them."""

from collections import Counter
from dataclasses import dataclass

from citu.atlas import Atlas
from citu.atlas.axes import ByColumn
from citu.atlas.columns import Prose
from citu.atlas.selected import Selected
from citu.atlas.text.finding import any_of
from citu.model.errors import UserError
from citu.model.selection import Selection
from citu.model.views import Count
from extraction.folding import fold

NOMINATING = 5_000
"""Texts, evenly spread, whose key phrases are the candidates. All texts are then counted."""
INSIDE = 0.9
"""A phrase is only a part of a longer one that stands in this share of its texts."""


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
    merged: dict[str, list[str]] = {}
    if column is None:
        for key, phrase in atlas.aliases.items():
            merged.setdefault(phrase, []).extend([key] if key != fold(phrase) else [])
        holding = _phrases(atlas, selected, most, merged)
    else:
        holding = _values(selected, most, column)
    counts = Counter({phrase: len(part.counted) for phrase, part in holding.items()})
    total = len(selected.counted)
    return {
        RankedPhrase(phrase, count, count / total, tuple(merged.get(phrase, ()))): holding[phrase]
        for phrase, count in counts.most_common()
        if count
    }


def _phrases(
    atlas: Atlas, selected: Selected, most: int, merged: dict[str, list[str]]
) -> dict[str, Selected]:
    """Choose by how often a phrase is a key phrase, as the words that most texts merely hold say nothing."""
    rows = selected.counted[:: max(1, len(selected.counted) // NOMINATING)]
    keyed, spelling = Counter[str](), dict[str, str]()
    for phrase, count in atlas.keyed(selected.numbers(rows)).most_common():
        keyed[spelling.setdefault(fold(phrase), phrase)] += count
    phrases = [phrase for phrase, _ in keyed.most_common(most + most // 4)]
    found = selected.contents.finds_each([any_of([phrase, *merged.get(phrase, ())]) for phrase in phrases])
    holding = {phrase: selected.where(flags) for phrase, flags in zip(phrases, found, strict=True)}
    sizes = {fold(phrase): len(part.rows) for phrase, part in holding.items()}
    whole = [
        phrase
        for phrase, (key, size) in zip(phrases, sizes.items(), strict=True)
        if not any(key in other and key != other and n >= INSIDE * size for other, n in sizes.items())
    ]
    return {phrase: holding[phrase] for phrase in whole[:most]}


def _values(selected: Selected, most: int, name: str) -> dict[str, Selected]:
    if selected.contents.column(name) is None:
        raise UserError("values.none_such", name=name)
    axis = ByColumn(name)
    values = [value for value, _ in selected.commonest(axis, most) if not isinstance(value, Prose)]
    return {value: selected.with_values(axis, [value]) for value in values}
