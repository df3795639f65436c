"""Find bylines, disclaimers and leftover markup by how they behave across documents.

Text is compared clause by clause, with all numbers alike. Four things are boilerplate: a credit,
a clause that recurs at the margins of documents and seldom elsewhere, the short value that follows
such a clause (an editor's name, a shelf mark), and a long run of clauses that many documents share.
A message has no margins and no such runs: what recurs in messages is what many people say.
"""

from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.loops.hash_table import number_keys
from extraction.loops.stretches import cover
from extraction.text.clauses import (
    BRACKET,
    BREAKS_LINE,
    COLON,
    JOINS,
    Clauses,
    count_documents,
    least_documents,
)
from extraction.text.symbols import JoinedTexts

HEAD, FOOT, SHORT_LINE = 20, 60, 30
"""The margins, in characters: how a text opens, how it closes, and lines no longer than this."""
REVIEW = 400
"""A text without a title is all one person's words up to this many characters."""
MARGINAL_SHARE = 0.7
NAME = 4
"""The longest value that is taken for a name where prose goes on in the same line."""
CREDIT_LENGTH = 14
"""A longer clause that names a source goes on to say something."""
PASSAGE = 24
"""Characters that documents must share in one run. Slogans and official titles are shorter."""
LEAST_LEFT = 0.1
"""A document with less than this share of its own text may be a reprint, not a page of boilerplate."""
FORM = 0.5
"""A document of which this share recurs was filled in from a template."""
FILLED_IN = 0.9
"""A clause of a form that is less common than this share of the form's usual clause was filled in."""


class Recurring(NamedTuple):
    """Says how the clauses recur. Each array goes by clause."""

    start: Ints
    end: Ints
    document: Ints
    documents: Ints
    """How many documents hold the same clause."""
    in_title: Flags
    is_credit: Flags
    chosen: Flags
    """Whether it behaves as boilerplate does."""

    def in_body(self, weights: Flags | Ints) -> Floats:
        """Sum, for each clause, the weighted characters in the body of its document."""
        characters = np.multiply((self.end - self.start) * ~self.in_title, weights, dtype=float)
        return np.asarray(np.bincount(self.document, characters)[self.document])

    def usual(self) -> Floats:
        """Give, for each clause, the number of documents that hold its document's recurring text, on average."""
        return self.in_body(self.documents * self.chosen) / np.maximum(self.in_body(self.chosen), 1)

    def given_back(self, chosen: Flags, emptied: Flags, fewer: Flags) -> Flags:
        """Choose `fewer` in the emptied documents. Credits stay as they are, and a title with words of its own."""
        has_title = np.bincount(self.document, ~chosen & self.in_title)[self.document] > 0
        return np.where(emptied & ~(self.in_title & has_title) & ~self.is_credit, fewer, chosen)


def mark_boilerplate(corpus: JoinedTexts, found: Recurring) -> Flags:
    """Mark the positions that hold no phrase. Of a form that is the template, and not what was filled in."""
    shared = found.in_body(found.chosen)
    is_form = shared >= FORM * (shared + found.in_body(~found.chosen))
    chosen = found.chosen & ~(is_form & (found.documents < FILLED_IN * found.usual()) & ~found.is_credit)
    emptied = is_form & (found.in_body(~chosen & ~found.is_credit) < NAME)
    return _mark(corpus, found, found.given_back(chosen, emptied, np.zeros_like(chosen)))


def mark_frames(corpus: JoinedTexts, found: Recurring) -> Flags:
    """Mark the positions in which reprints may differ. An article's own text recurs too, and is left."""
    chosen, size = found.chosen, found.in_body(np.ones_like(found.chosen))
    # What many of the copies hold, such as an ending that others lack, is not a document's own.
    is_copied = (found.in_body(chosen) >= FORM * size) & (found.documents > np.maximum(found.usual() / 3, 1))
    # What is left of a reprint is a byline at most. It gets back first its rarer clauses, then all.
    for fewer, byline in ((chosen & (found.documents >= len(corpus) / 20), 50), (np.zeros_like(chosen), 12)):
        emptied = found.in_body(~chosen & ~is_copied) <= np.minimum(LEAST_LEFT * size, byline)
        chosen = found.given_back(chosen, emptied, fewer)
    return _mark(corpus, found, chosen)


def have_margins(corpus: JoinedTexts) -> Flags:
    """Tell for each document whether it is an article, whose first and last words may be another's."""
    body = corpus.starts[1:] - corpus.title_ends
    return np.asarray(~corpus.is_message & ((corpus.title_ends > corpus.starts[:-1]) | (body > REVIEW)))


def _mark(corpus: JoinedTexts, found: Recurring, chosen: Flags) -> Flags:
    start = found.start[chosen]
    return corpus.markup | cover(len(corpus.symbols), start, found.end[chosen] - start)


def find_recurring(corpus: JoinedTexts, clauses: Clauses) -> Recurring:
    """Judge each clause by where it stands and how many documents hold it."""
    least = least_documents(corpus)
    clause, document, documents = clauses.wording, clauses.document, clauses.documents
    length = clauses.end - clauses.start

    line = np.cumsum(np.r_[0, clauses.after & BREAKS_LINE])[:-1]
    in_short_line = np.bincount(line, length)[line] <= SHORT_LINE
    in_title = clauses.start < corpus.title_ends[document]
    marginal = (
        in_short_line
        | (clauses.start - corpus.title_ends[document] <= HEAD)
        | (corpus.starts[document + 1] - clauses.end <= FOOT)
    )
    labels = clauses.after & (COLON | BRACKET) > 0
    is_credit = _credits(corpus, clauses)
    in_article = have_margins(corpus)[document]
    keeps_to_margins = _mostly(clause, (marginal & in_article) | labels)
    template = (documents >= least) & ((keeps_to_margins & marginal) | labels)
    template |= is_credit
    # Of a title, only a column's name in brackets is boilerplate, or else all of it.
    template &= ~in_title | (clauses.after & BRACKET > 0) | (np.bincount(line, ~template)[line] == 0)

    opens_value = (
        template & ~in_title & (labels | (clauses.after == JOINS)) & (clauses.after & BREAKS_LINE == 0)
    )
    opens_value &= in_article | is_credit
    value = np.roll(opens_value, 1) & (length <= NAME) & marginal
    value |= in_short_line & (np.bincount(line, opens_value)[line] > 0)

    shared = _shared_runs(
        clause, document, length, documents * _mostly(clause, ~corpus.is_message[document]), least
    )
    chosen = template | value | (shared & ~in_title)
    return Recurring(clauses.start, clauses.end, document, documents, in_title, is_credit, chosen)


def _mostly(clause: Ints, holds: Flags) -> Flags:
    """Tell for each clause whether that holds of most places where it stands."""
    return np.asarray((np.bincount(clause, holds) >= MARGINAL_SHARE * np.bincount(clause))[clause])


def _credits(corpus: JoinedTexts, clauses: Clauses) -> Flags:
    """Tell for each clause whether it credits a source or a person, or is the name that follows."""
    credits = np.zeros(len(clauses.start), bool)
    places = np.flatnonzero(corpus.credits).astype(np.int32)
    credits[np.searchsorted(clauses.start, places, side="right") - 1] = True
    length = clauses.end - clauses.start
    credits &= length <= CREDIT_LENGTH
    is_name = length <= np.where(np.isin(clauses.after, (JOINS, BREAKS_LINE)), CREDIT_LENGTH, NAME)
    return np.asarray(credits | (np.roll(credits & np.isin(clauses.after, (JOINS, COLON)), 1) & is_name))


def _shared_runs(clause: Ints, document: Ints, length: Ints, documents: Ints, least: float) -> Flags:
    """Find the clauses of long runs that are copied as a whole. People combine stock clauses freely."""
    common = documents >= least
    pairs = np.flatnonzero(common[:-1] & common[1:] & (document[:-1] == document[1:]))
    pair, _ = number_keys((clause[pairs].astype(np.uint64) + 1 << 32) + clause[pairs + 1].astype(np.uint64))
    rarer = np.minimum(documents[pairs], documents[pairs + 1])
    follows = np.zeros(len(clause), bool)
    follows[pairs + 1] = count_documents(pair, document[pairs]) >= np.maximum(least, rarer / 2)
    run = np.cumsum(~follows)
    return np.asarray(common & (np.bincount(run, length)[run] >= PASSAGE))
