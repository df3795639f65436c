"""Cut a text into the spans that spell given terms and the spans between them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from citu.model.query import Query, Term, searched
from citu.model.views import Span


class Marker:
    """Marks what a search for the terms would find. Of overlapping terms, the first and longest is marked."""

    def __init__(self, names: Mapping[Term, str]) -> None:
        terms = sorted(names, key=lambda term: -sum(map(len, term.tokens)))
        self.names = [names[term] for term in terms]
        self.pattern = re.compile("|".join(f"({term.pattern.pattern})" for term in terms) or "(?!)")
        """Finds them in a folded text."""

    @classmethod
    def of(cls, query: Query) -> Self:
        """Mark what a query asks for, each term under its folded spelling."""
        return cls({term: "".join(term.tokens) for term in query.wanted()})

    def found(self, folded: str) -> Iterator[tuple[str, int, int]]:
        """List the name, the start and the end of each mark in a folded text."""
        return (
            (self.names[(match.lastindex or 0) - 1], *match.span()) for match in self.pattern.finditer(folded)
        )

    def spans(self, text: str) -> tuple[Span, ...]:
        spans, end = [], 0
        for name, start, stop in self.found(searched(text)):
            spans += [Span(text[end:start], None), Span(text[start:stop], name)]
            end = stop
        return tuple(span for span in (*spans, Span(text[end:], None)) if span.text)


def mark(text: str, phrases: Iterable[str]) -> tuple[Span, ...]:
    """Mark these phrases, in either script, width and case."""
    return Marker({Term.of(phrase): phrase for phrase in phrases}).spans(text)
