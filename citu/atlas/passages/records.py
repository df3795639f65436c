"""Read passages, and the documents that they make up, together with what a build says of them."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from citu.atlas.passages.reading import Passage, Passages
from citu.atlas.records import own_phrases, read_aliases
from citu.atlas.tree import RegionTree
from citu.model.passages import document_of, is_passage, stretch_id
from citu.model.views import Record
from extraction.folding import fold

KEYPHRASES = 10
"""Of a whole document, as on a map of documents."""

_PLACE = """SELECT region, x, y, keyphrases, duplicate_of,
                (SELECT count(*) FROM built.places AS copies WHERE copies.duplicate_of = ?1)
            FROM built.places WHERE document = ?1"""
_REPRINTS = """SELECT (SELECT id FROM cuts JOIN documents ON number = duplicate_of WHERE document = ?1),
                      (SELECT count(*) FROM cuts WHERE duplicate_of = ?1 AND document NOT IN built.excluded)"""


def read_passage_records(
    database: sqlite3.Connection, tree: RegionTree, numbers: Sequence[int]
) -> Iterator[Record]:
    """Read these passages or whole documents of a map of passages, in this order."""
    reader = _Reader(database, tree)
    for are_passages, run in groupby(numbers, is_passage):
        yield from (reader.passages if are_passages else reader.wholes)(list(run))


class _Reader:
    def __init__(self, database: sqlite3.Connection, tree: RegionTree) -> None:
        self._database, self._tree, self._passages = database, tree, Passages(database, database)
        self._aliases: Mapping[str, str] = read_aliases(database)
        self._ids: dict[int, dict[int, str]] = {}

    def passages(self, numbers: Sequence[int]) -> Iterator[Record]:
        return map(self._record, self._passages.read(numbers))

    def wholes(self, numbers: Sequence[int]) -> Iterator[Record]:
        for number in numbers:
            if cut := self._passages.of(number):
                parts = [
                    self._record(Passage(n, cut.document, stretch)) for n, stretch in cut.stretches.items()
                ]
                main = _main(parts, self._tree)
                original, reprints = self._database.execute(_REPRINTS, (number,)).fetchone()
                own = Record(
                    number, cut.document, main.region, main.x, main.y, _leading(parts), original, reprints
                )
                yield replace(own, passages=tuple(parts))

    def _record(self, passage: Passage) -> Record:
        number, document, stretch = passage
        if (place := self._database.execute(_PLACE, (number,)).fetchone()) is None:
            return Record(number, document, None, None, None, (), None, 0, stretch)
        region, x, y, phrases, original, reprints = place
        own = own_phrases(json.loads(phrases), document.part(*stretch), self._aliases)
        return Record(number, document, region, x, y, own, original and self._id(original), reprints, stretch)

    def _id(self, passage: int) -> str | None:
        if (document := document_of(passage)) not in self._ids:
            cut = self._passages.of(document)
            self._ids[document] = (
                {n: stretch_id(cut.document.id, *stretch) for n, stretch in cut.stretches.items()}
                if cut
                else {}
            )
        return self._ids[document].get(passage)


def _main(passages: list[Record], tree: RegionTree) -> Record:
    """Give the longest passage of the region that has most of the text, level by level from the top."""
    lengths: Counter[int] = Counter()
    for passage in passages:
        if passage.region is not None:
            lengths[passage.region] += passage.end - passage.start
    totals, region = tree.roll_up(lengths), None
    while below := [id for id in tree.children(region) if id in totals]:
        region = max(below, key=totals.__getitem__)
    return max((passage for passage in passages if passage.region == region), key=lambda p: p.end - p.start)


def _leading(passages: list[Record]) -> tuple[str, ...]:
    """Give the phrases that stand highest in the most passages."""
    scores: defaultdict[str, float] = defaultdict(float)
    spelling: dict[str, str] = {}
    for passage in passages:
        for rank, phrase in enumerate(passage.keyphrases, 1):
            scores[spelling.setdefault(fold(phrase), phrase)] += 1 / rank
    return tuple(sorted(scores, key=lambda phrase: -scores[phrase])[:KEYPHRASES])
