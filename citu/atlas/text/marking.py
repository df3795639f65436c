"""Cut a text into the spans that spell given terms and the spans between them."""

import re
from collections.abc import Iterable, Mapping

from citu.model.query import Term
from citu.model.views import Span
from extraction.folding import fold


class Marker:
    """Marks what a search for the terms would find. Of overlapping terms, the first and longest is marked."""

    def __init__(self, names: Mapping[Term, str]) -> None:
        terms = sorted(names, key=lambda term: -sum(map(len, term.tokens)))
        self._names = [names[term] for term in terms]
        self.pattern = re.compile("|".join(f"({term.pattern.pattern})" for term in terms) or "(?!)")
        """Finds them in a folded text."""

    def spans(self, text: str) -> tuple[Span, ...]:
        spans, end = [], 0
        for match in self.pattern.finditer(fold(text)):
            name = self._names[(match.lastindex or 0) - 1]
            spans += [Span(text[end : match.start()], None), Span(text[match.start() : match.end()], name)]
            end = match.end()
        return tuple(span for span in (*spans, Span(text[end:], None)) if span.text)


def mark(text: str, phrases: Iterable[str]) -> tuple[Span, ...]:
    """Mark these phrases, in either script, width and case."""
    return Marker({Term.of(phrase): phrase for phrase in phrases}).spans(text)
