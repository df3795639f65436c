"""Find bylines, disclaimers and leftover markup by how they behave across documents.

Text is compared clause by clause, with all numbers alike. Three things are boilerplate:
a clause that recurs at the margins of documents and seldom elsewhere, the short value that follows
such a clause (an editor's name, a shelf mark), and a long run of clauses that many documents share.
"""

import re
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.hash_table import extend, number_keys
from extraction.text.characters import Kind
from extraction.text.symbols import JoinedTexts

HEAD, FOOT, SHORT_LINE = 20, 60, 30
"""The margins, in characters: how a text opens, how it closes, and lines no longer than this."""
MARGINAL_SHARE = 0.7
NAME = 4
"""The longest value that is taken for a name where prose goes on in the same line."""
PASSAGE = 24
"""Characters that documents must share in one run. Slogans and official titles are shorter."""
LEAST_LEFT = 0.1
"""A document with less than this share of its own text is a reprint, not a page of boilerplate."""

_MARKUP = re.compile(
    r"<[!/a-z][^<>\n\u3400-\u9fff]{0,300}>|&#?[a-z0-9]{2,8};|https?://[!-~]+|www\.[!-~]+|@[a-z0-9-]+\.[a-z.]+"
)
_JOINS, _BREAKS_LINE, _COLON, _BRACKET, _PUNCTUATES = 0, 1, 2, 4, 8


class _Clauses(NamedTuple):
    start: Ints
    end: Ints
    key: Ints
    after: Ints
    """Clause → bits for what lies between it and the next."""


def mark_boilerplate(corpus: JoinedTexts) -> Flags:
    """Position → whether it is boilerplate."""
    marked = np.zeros(len(corpus.symbols), bool)
    for match in _MARKUP.finditer(corpus.simplified):
        marked[match.start() : match.end()] = True
    gaps = np.where(corpus.kinds == Kind.SPACE, _JOINS, _PUNCTUATES).astype(np.uint8)
    for gap, characters in ((_BREAKS_LINE, "\n"), (_COLON, ":/"), (_BRACKET, "】]〕|")):
        gaps[np.isin(corpus.alphabet, list(map(ord, characters)))] = gap
    clauses = _clauses(corpus.symbols, corpus.kinds, gaps)
    if len(clauses.start):
        chosen = _recurring(corpus, clauses)
        _fill(marked, clauses.start[chosen], clauses.end[chosen])
    return marked


def least_documents(corpus: JoinedTexts) -> float:
    """Boilerplate stands in at least this many. In a large corpus, fewer share a sentence by quoting it."""
    return max(4.0, float(len(corpus) ** 0.5) / 5)


def _recurring(corpus: JoinedTexts, clauses: _Clauses) -> Flags:
    least = least_documents(corpus)
    document = np.searchsorted(corpus.starts, clauses.start, side="right") - 1
    length = clauses.end - clauses.start
    clause, _ = number_keys(clauses.key)
    documents = _documents(clause, document)

    line = np.cumsum(np.r_[0, clauses.after[:-1] & _BREAKS_LINE])
    in_short_line = np.bincount(line, length)[line] <= SHORT_LINE
    in_title = clauses.start < corpus.title_ends[document]
    marginal = (
        in_short_line
        | (clauses.start - corpus.title_ends[document] <= HEAD)
        | (corpus.starts[document + 1] - clauses.end <= FOOT)
    )
    labels = clauses.after & (_COLON | _BRACKET) > 0
    keeps_to_margins = np.bincount(clause, marginal | labels) >= MARGINAL_SHARE * np.bincount(clause)
    template = (documents >= least) & (keeps_to_margins[clause] | labels) & (marginal | labels)
    # Of a title, only a column's name in brackets is boilerplate, or else all of it.
    template &= ~in_title | (clauses.after & _BRACKET > 0) | (np.bincount(line, ~template)[line] == 0)

    opens_value = (
        template & ~in_title & (labels | (clauses.after == _JOINS)) & (clauses.after & _BREAKS_LINE == 0)
    )
    value = np.r_[False, opens_value[:-1]] & (length <= NAME) & marginal
    value |= in_short_line & (np.bincount(line, opens_value)[line] > 0)

    shared = _shared_runs(clause, document, length, documents >= least, least)
    chosen = template | value | (shared & ~in_title)
    # What is left of a reprint is a byline at most. It gets back first its rarer clauses, then all.
    for fewer, byline in ((chosen & (documents >= len(corpus) / 20), 50), (np.zeros_like(chosen), 12)):
        left = np.bincount(document, length * (~chosen & ~in_title), len(corpus))
        emptied = left <= np.minimum(
            LEAST_LEFT * np.bincount(document, length * ~in_title, len(corpus)), byline
        )
        has_title = np.bincount(document, ~chosen & in_title, len(corpus)) > 0
        chosen = np.where(emptied[document] & ~(in_title & has_title[document]), fewer, chosen)
    return np.asarray(chosen)


def _shared_runs(clause: Ints, document: Ints, length: Ints, common: Flags, least: float) -> Flags:
    """Clauses in a long run in which each follows the last in enough documents."""
    pairs = np.flatnonzero(common[:-1] & common[1:] & (document[:-1] == document[1:]))
    pair, _ = number_keys((clause[pairs].astype(np.uint64) + 1 << 32) + clause[pairs + 1].astype(np.uint64))
    follows = np.zeros(len(clause), bool)
    follows[pairs + 1] = _documents(pair, document[pairs]) >= least
    run = np.cumsum(~follows)
    return np.asarray(common & (np.bincount(run, length)[run] >= PASSAGE))


@compiled
def _documents(item: Ints, document: Ints) -> Ints:
    """Entry → the number of documents that hold its item."""
    latest, documents = np.full(len(item), -1, np.int32), np.zeros(len(item), np.int32)
    for entry in range(len(item)):
        documents[item[entry]] += latest[item[entry]] != document[entry]
        latest[item[entry]] = document[entry]
    return documents[item]


@compiled
def _clauses(symbols: Ints, kinds: Ints, gaps: Ints) -> _Clauses:
    most = len(symbols) // 2 + 1
    starts, ends = np.empty(most, np.int32), np.empty(most, np.int32)
    keys, after = np.empty(most, np.uint64), np.empty(most, np.uint8)
    last, previous = -1, 0
    for position, symbol in enumerate(symbols):
        kind = kinds[symbol]
        if kind == Kind.SPACE and previous in (Kind.LETTER.value, Kind.HANGUL.value):
            continue  # these scripts have spaces within a clause
        if kind >= Kind.DIGIT:
            if previous < Kind.DIGIT:
                last += 1
                starts[last], keys[last], after[last] = position, 0, _JOINS
            if kind != Kind.DIGIT or previous != Kind.DIGIT:
                keys[last] = extend(keys[last], 0 if kind == Kind.DIGIT else symbol)
            ends[last] = position + 1
        elif last >= 0:
            after[last] |= gaps[symbol]
        previous = kind
    return _Clauses(starts[: last + 1], ends[: last + 1], keys[: last + 1], after[: last + 1])


@compiled
def _fill(marked: Flags, starts: Ints, ends: Ints) -> None:
    for span in range(len(starts)):
        marked[starts[span] : ends[span]] = True
