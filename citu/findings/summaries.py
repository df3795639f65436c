"""Sum a region up in three typical sentences, each quoted as it stands."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, repeat
from operator import add
from weakref import WeakKeyDictionary

from citu.atlas import Atlas
from citu.atlas.contents import Contents
from citu.atlas.selected import Selected
from citu.findings.sentences import sentences
from citu.model.errors import UserError
from citu.model.passages import stretch_id
from citu.model.selection import Selection
from citu.model.views import Record, Region
from extraction.folding import fold
from extraction.text.genres import is_message

QUOTES = 3
READ, CHARACTERS = 30, 100_000
"""The most typical texts that are read, and their characters in all. More are read only if these give too few."""
SHORT, LONG, LONGEST = 20, 80, 300
"""Letters. A shorter sentence says little, and a longer one is hard to take in."""
ALIKE = 0.5
"""A sentence is a near-copy of another that holds this share of its pairs of letters."""
_LEANS_BACK = re.compile(
    r"但|至于|然而|而|因此|所以|于是|同时|此外|另外|其中|其次|最后|为此|对此|并|也|还|又|[这那此该其他她它]|上述|以上"
)
_NO_LETTERS = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Citation:
    id: str
    """Of the document or the passage."""
    place: str
    """What opens the reader at the very words."""
    document: str
    """The document's id."""
    title: str
    """Empty if it has none."""
    source: str
    date: str | None
    url: str | None


@dataclass(frozen=True)
class Quote:
    text: str
    citation: Citation


@dataclass(frozen=True)
class ModelSummary:
    model: str
    text: str
    citations: tuple[Citation, ...]


@dataclass(frozen=True)
class Summary:
    quotes: tuple[Quote, ...]
    """Three, unless the region has fewer whole sentences that differ."""
    by_model: ModelSummary | None


@dataclass(frozen=True, eq=False)
class _Candidate:
    text: str
    record: Record
    key: str
    pairs: frozenset[str]
    letters: int


_KNOWN: WeakKeyDictionary[Contents, dict[int, Summary]] = WeakKeyDictionary()
"""Region → the summary of all of it. The app has the top level's made before they are asked for."""


def summary_of(atlas: Atlas, id: int, selection: Selection | None) -> Summary:
    if (region := atlas.region(id)) is None:
        raise UserError("corrections.no_region", id=id)
    selected = atlas.select(selection)
    known = {} if selection else _KNOWN.setdefault(selected.contents, {})
    if id not in known:
        known[id] = summary(atlas, selected, region)
    return known[id]


def summary(atlas: Atlas, selected: Selected, region: Region) -> Summary:
    """Quote from the region's selected texts alone."""
    # An exported page sums up hundreds of small regions, of which a few texts tell enough.
    for most in (min(READ, max(READ // 3, region.size // 10)), 10 * READ):
        numbers = atlas.typical(selected, region.id, most)
        chosen = _chosen(_ranked(list(atlas.records(numbers)), region))
        if len(chosen) == QUOTES or len(numbers) < most:
            break
    by_model = None
    if answer := region.by_model:
        cited = tuple(_citation(record, record.id) for record in atlas.records(answer.cited))
        by_model = ModelSummary(answer.model, answer.summary, cited)
    return Summary(tuple(map(_quote, chosen)), by_model)


def _candidates(record: Record, characters: int) -> Iterator[_Candidate]:
    """List a text's sentences, or else its title, which is all that a catalogue may give."""
    text = record.text[:characters]
    is_short = record.text.strip() == record.document.text.strip() and is_message(f"\n{record.text}")
    found = list(sentences(text, is_message=is_short))
    if not found and not record.stretch:
        found = list(sentences(record.document.title, is_message=True))
    for sentence in found:
        key = fold(sentence)
        letters = _NO_LETTERS.sub("", key)
        if len(letters) > 1 and len(sentence) <= LONGEST * (2 if sentence.isascii() else 1):
            # A Latin letter says about a third of what a character does.
            length = len(letters.encode(errors="replace")) // 3
            yield _Candidate(sentence, record, key, frozenset(map(add, letters, letters[1:])), length)


def _ranked(records: Sequence[Record], region: Region) -> list[_Candidate]:
    """Put first the sentences that hold the region's phrases and say what its other texts say."""
    by_record = [list(_candidates(record, CHARACTERS // min(len(records), READ))) for record in records]
    holders = Counter(chain.from_iterable(set().union(*(one.pairs for one in own)) for own in by_record))
    commonness = {pair: math.log(count) for pair, count in holders.items() if count > 1}
    weights = {
        fold(item.phrase): math.sqrt(item.inside / max(region.size, 1)) / (1 + rank / 3)
        for rank, item in enumerate(region.evidence)
    }

    def score(candidate: _Candidate) -> float:
        phrases = math.sqrt(sum(weight for key, weight in weights.items() if key in candidate.key))
        shared = math.fsum(map(commonness.get, candidate.pairs, repeat(0.0))) / (len(candidate.pairs) + SHORT)
        size = min(candidate.letters / SHORT, 1, LONG / max(candidate.letters, 1))
        variety = min(
            len(candidate.pairs) / max(candidate.letters - 1, 1), 1
        )  # a pasted link says its title twice
        return (
            variety**2
            * (0.05 + phrases)
            * (0.2 + shared)
            * size
            * (0.5 if _LEANS_BACK.match(candidate.key) else 1)
        )

    return sorted((one for own in by_record for one in own), key=score, reverse=True)


def _chosen(ranked: Sequence[_Candidate]) -> list[_Candidate]:
    """Take the best of different documents. One gives a second only where the others have no more to give."""
    chosen: list[_Candidate] = []
    for may_repeat in (False, True):
        for candidate in ranked:
            is_new = may_repeat or all(candidate.record.document.id != o.record.document.id for o in chosen)
            if len(chosen) < QUOTES and is_new and not any(_are_alike(candidate, other) for other in chosen):
                chosen.append(candidate)
    return chosen


def _are_alike(one: _Candidate, other: _Candidate) -> bool:
    return len(one.pairs & other.pairs) >= ALIKE * min(len(one.pairs), len(other.pairs))


def _quote(candidate: _Candidate) -> Quote:
    record, place = candidate.record, candidate.record.text.find(candidate.text)
    start = record.start + place
    id = record.id if place < 0 else stretch_id(record.document.id, start, start + len(candidate.text))
    return Quote(candidate.text, _citation(record, id))


def _citation(record: Record, place: str) -> Citation:
    document = record.document
    return Citation(
        record.id, place, document.id, document.title, document.source, document.date, document.url
    )
