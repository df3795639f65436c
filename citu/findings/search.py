"""List the documents that a selection finds, each with the words that it was found by."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from citu.atlas import Atlas
from citu.atlas.text import index
from citu.atlas.text.marking import Marker
from citu.findings.views import Hit, Results
from citu.model.errors import UserError
from citu.model.passages import document_of
from citu.model.query import Query, Term, searched
from citu.model.selection import Selection
from citu.model.settings import Progress
from citu.model.views import KeyPhrase, Span
from citu.store.watching import watched
from extraction.folding import fold
from extraction.text.clutter import find_clutter, without

LEAD = 16
"""Characters before the first match: few, so that it shows in a narrow list."""
SNIPPET = 90
PAGE = 30
LIT_DOTS = 5_000
"""At most, on the whole map and again in the chosen region."""
COUNTED_REGIONS = 2_000
"""At most, from the top level down and again from the chosen region."""


def search(atlas: Atlas, selection: Selection, progress: Progress | None) -> Iterator[Hit]:
    """List every selected document, in the order in which they were added."""
    with watched(progress):
        if selection.query and index.backlog(atlas.folder):
            with suppress(OSError, UserError):  # on a full disk, scanning still answers
                index.extend(atlas.folder)
        numbers = atlas.select(selection).numbers()
    yield from hits(atlas, numbers, selection.query)


def results(atlas: Atlas, selection: Selection, offset: int) -> Results:
    """Give one page of hits, and what the map shows of them all. Its size is bounded, however many match."""
    everywhere, tree = atlas.select(replace(selection, region=None)), atlas.tree
    here = everywhere.within(selection.region)
    page = tuple(hits(atlas, here.newest_first()[offset : offset + PAGE], selection.query))
    counts = everywhere.by_region()
    around = [id for above in tree.lineage(selection.region) for id in tree.children(above)]
    shown = *tree.below(None)[:COUNTED_REGIONS], *around, *tree.below(selection.region)[:COUNTED_REGIONS]
    dots = sorted({dot[:2] for selected in {everywhere, here} for dot in selected.dots(LIT_DOTS)})
    phrase = _key_phrase(atlas, selection.query)
    return Results(page, everywhere.count, here.count, {id: counts[id] for id in shown}, dots, phrase)


def hits(atlas: Atlas, numbers: Sequence[int], query: str = "") -> Iterator[Hit]:
    marker = _marker(query)
    credited = atlas.select().contents.searched.values() if marker.names else ()
    for record in atlas.records(numbers):
        document = record.document
        credits = [value for column in credited for value in column.of(document_of(record.number))]
        facts = document.id, document.title, document.date, document.source, document.url
        marked = marker.spans(record.title), (*_credited(credits, marker), *_snippet(record.text, marker))
        yield Hit(*facts, record.region, record.duplicate_of, *marked, record.stretch)


def spellings(atlas: Atlas, id: str, query: str) -> list[str]:
    """List how one document writes the query's terms."""
    (text,) = atlas.texts([document_of(*atlas.numbers_of([id]))])
    return sorted({span.text for span in _marker(query).spans(text) if span.phrase})


def _marker(query: str) -> Marker:
    return Marker.of(Query.parse(query))


def _credited(values: Sequence[str], marker: Marker) -> Iterator[Span]:
    """Show the authors and keywords by which a document was found."""
    for value in dict.fromkeys(values):
        if marker.pattern.search(fold(value)):
            yield from marker.spans(f"[{value}] ")


def _snippet(text: str, marker: Marker) -> tuple[Span, ...]:
    """Quote from just before the first match. Markup or a byline shows only if it has the only matches."""
    stored, pieces = text, find_clutter(text)
    text = without(stored, pieces).lstrip()
    first = marker.pattern.search(searched(text))
    if not first and pieces and (hidden := marker.pattern.search(searched(stored))):
        others = (piece for piece in pieces if piece.end <= hidden.start() or hidden.end() <= piece.start)
        text = without(stored, others).lstrip()
        first = marker.pattern.search(searched(text))
    start = max(0, first.start() - LEAD) if first else 0
    end = max(start + SNIPPET, first.end() if first else 0)
    before = (Span("…", None),) if start else ()
    after = (Span("…", None),) if end < len(text) else ()
    return *before, *marker.spans(" ".join(text[start:end].split())), *after


def _key_phrase(atlas: Atlas, query: str) -> KeyPhrase | None:
    """Give the evidence for a query that is one of the map's key phrases."""
    match Query.parse(query).parts:
        case (Term(tokens),):
            return next(iter(atlas.phrases(["".join(tokens)]).values()), None)
    return None
