"""Find the clauses that a good share of short texts have in common: what many say, or what many forms hold.

Rarity, which tells the topic of an article, would rank such a clause below every chance word beside it.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.text.boilerplate import have_margins
from extraction.text.clauses import Clauses, least_documents
from extraction.text.genres import MESSAGE
from extraction.text.symbols import JoinedTexts, Spans

SHORTEST = 4
"""Characters. A shorter clause is a greeting or a conjunction."""
WIDESPREAD = 0.15
"""The share of the documents from which a refrain has its full strength."""
UNIVERSAL = 0.9
"""What more of the documents hold is their template, and tells none apart."""


class Refrains(NamedTuple):
    """Each array goes by occurrence, in the order of the text."""

    spans: Spans
    wording: Ints
    """A number that equal clauses share."""
    document: Ints
    share: Floats
    """Of the documents, those that hold it."""
    part: Floats
    """Its share of its document's own text."""

    @property
    def strength(self) -> Floats:
        """From 0 to 1, how much it is a topic."""
        return np.asarray(np.minimum(self.share / WIDESPREAD, 1))

    def strength_at(self, positions: Ints) -> Floats:
        """Give the strength of the refrain in which each position lies, or 0."""
        latest = np.searchsorted(self.spans.start, positions, side="right")
        ends = np.r_[0, self.spans.start + self.spans.length]
        return np.asarray(np.r_[0, self.strength][latest] * (positions < ends[latest]))


def find_refrains(corpus: JoinedTexts, clauses: Clauses, boilerplate: Flags) -> Refrains:
    length = (clauses.end - clauses.start) * ~boilerplate[clauses.start]
    own = np.bincount(clauses.document, length)[clauses.document]
    in_short_text = (own <= MESSAGE) | ~have_margins(corpus)[clauses.document]
    found = in_short_text & (length >= SHORTEST) & (clauses.documents >= least_documents(corpus))
    found &= clauses.documents <= UNIVERSAL * len(corpus)
    return Refrains(
        Spans(clauses.start[found], length[found]),
        clauses.wording[found],
        clauses.document[found],
        clauses.documents[found] / len(corpus),
        length[found] / own[found],
    )
