"""Run both papers' methods and the segmenter over a corpus, and list the candidates that they leave."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.combined.candidates import (
    CERTAIN,
    MOST_TOKENS,
    Mentions,
    content_runs,
    find_mentions,
    shortlist,
)
from extraction.combined.evidence import Survey
from extraction.combined.new_words import join_spans, join_words, new_words
from extraction.combined.whole_phrases import Whole, find_whole_phrases
from extraction.corpus import Corpus
from extraction.occurrences.findings import Findings
from extraction.occurrences.matching import find_all
from extraction.occurrences.stop_words import mark_stop_words
from extraction.papers import ong_chen, yang_li
from extraction.text.symbols import Spans
from extraction.text.word_lists import word_list
from extraction.words.foreign_names import find_dotted_names
from extraction.words.institutions import find_joint_names, institution_sizes
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words, recut, tag_words

PAPERS = ("ong-chen", "yang-li")
FREQUENCY_THRESHOLD, MI_THRESHOLD = 2, 0.1
"""Lenient at any size: what the method finds is only evidence here."""
MOST_REPEATED = 10
"""Words. A longer string that is repeated is a copied sentence."""

_NONE = np.empty(0, np.int32)
_NOTHING = Findings(Spans(_NONE, _NONE), _NONE, _NONE, np.empty(0, np.float32))


def survey(
    corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = (), papers: Collection[str] = PAPERS
) -> Survey:
    with ThreadPoolExecutor(1) as beside:
        indexing = beside.submit(lambda: corpus.index)
        extracting = beside.submit(_ong_chen, corpus) if "ong-chen" in papers else None
        words = tag_words(corpus, corpus.word_starts)
        indexing.result()
        duplicated = yang_li.stable_strings(corpus, words.starts) if "yang-li" in papers else _NOTHING
        extracted = extracting.result() if extracting else _NOTHING

    found = Spans(
        *(np.concatenate(both) for both in zip(_columns(extracted), _columns(duplicated), strict=True))
    )
    words, new_word, is_kept = _mend(corpus, words, found, keep)
    stopped = _find_stop_words(corpus, words, stop_words)
    words.tag[_in_stop_words(words, stopped)] = Tag.FUNCTION
    words.tag[_in_boilerplate(corpus, words)] = Tag.BREAK
    words.tag[is_kept] = Tag.PROPER_NOUN

    by_tree, by_document = _runs_at(words, extracted), _runs_at(words, duplicated)
    wholes, content = find_whole_phrases(corpus, words), content_runs(words)
    institutions = institution_sizes(words)
    reach = np.maximum(np.minimum(content, MOST_TOKENS), institutions)
    for runs in (by_tree, by_document):
        is_long = (runs.size > MOST_TOKENS) & (runs.size <= np.minimum(content[runs.head], MOST_REPEATED))
        np.maximum.at(reach, runs.head[is_long], runs.size[is_long])
    np.maximum.at(reach, wholes.head, wholes.tail - wholes.head + 1)
    mentions = find_mentions(corpus, words, reach)

    whole = np.zeros(len(mentions.phrase), np.uint8)
    whole[mentions.first[wholes.head] + wholes.tail - wholes.head] = wholes.kind
    allowed = (np.arange(len(whole), dtype=np.int32) < (mentions.first[:-1] + content)[mentions.token]) | (
        whole > 0
    )
    allowed[_holding(words, mentions, stopped)] = False
    kept = mentions.first[:-1][is_kept]
    whole[kept], allowed[kept] = Whole.KEPT, True

    mi = np.zeros(len(mentions.frequency), np.float32)
    is_extracted, is_duplicated = np.zeros((2, len(whole)), bool)
    at = by_tree.mentions(mentions)
    mi[mentions.phrase[at[at >= 0]]] = extracted.mi[extracted.mentioned[at >= 0]]
    is_extracted[at[at >= 0]] = True
    at = by_document.mentions(mentions)
    is_duplicated[at[at >= 0]] = True
    favour = allowed.astype(np.uint8)
    favour[
        (mentions.first[:-1] + institutions - 1)[(institutions > 2) & (np.roll(institutions, 1) == 0)]
    ] *= 3
    favour[(whole > 0) & allowed] = CERTAIN
    listed = shortlist(corpus, words, mentions, favour)
    cuts = by_tree.cuts(len(content)), by_document.cuts(len(content))
    return Survey(corpus, words, mentions, listed, new_word, whole, mi, is_extracted, is_duplicated, *cuts)


class _Runs(NamedTuple):
    """Where a method's mentions lie among the words. Each array goes by mention."""

    head: Ints
    size: Ints
    """Its words, or 0 if it cuts one."""

    def mentions(self, mentions: Mentions) -> Ints:
        """Give the run of words that covers the same characters, or -1."""
        mention = mentions.first[self.head] + self.size - 1
        return np.where((self.size > 0) & (mention < mentions.first[self.head + 1]), mention, -1)

    def cuts(self, tokens: int) -> Flags:
        """Tell for each token whether a phrase that began with it would cut one of these."""
        several = (self.size > 1) & (self.size <= MOST_REPEATED)
        return _inside(self.head[several] + 1, (self.head + self.size)[several], tokens)


def _runs_at(words: Words, findings: Findings) -> _Runs:
    starts, ends = findings.positions, findings.positions + findings.phrases.length[findings.mentioned]
    head = words.token_at[starts]
    return _Runs(head, (words.token_at[ends] - head) * (words.starts[starts] & words.starts[ends]))


def _inside(firsts: Ints, afters: Ints, tokens: int) -> Flags:
    """Tell for each token whether it lies in one of the stretches."""
    return np.cumsum(np.bincount(firsts, minlength=tokens) - np.bincount(afters, minlength=tokens)) > 0


def _mend(corpus: Corpus, words: Words, found: Spans, keep: Sequence[str]) -> tuple[Words, Flags, Flags]:
    """Make one word of each new word, name and kept phrase. Also mark the new words, and the kept ones."""
    starts = words.starts.copy()
    inside_known = np.repeat(words.known, words.tokens.length) & ~words.starts
    joined = join_words(corpus, starts, inside_known, corpus.symbols, new_words(corpus, words, found))
    people, offices = (
        join_spans(starts, names.start, names.length)
        for names in (find_dotted_names(corpus, words), find_joint_names(corpus, words))
    )
    kept = join_words(corpus, starts, np.zeros_like(starts), *corpus.encode(keep))
    words = recut(corpus, words, starts)
    new_word, is_person, is_office, is_kept = (_flags_at(words, at) for at in (joined, people, offices, kept))
    is_text = words.tag != Tag.BREAK
    words.tag[(new_word | is_office) & is_text] = Tag.PROPER_NOUN
    words.tag[is_person & is_text] = Tag.PERSON
    words.known[is_person | is_office] = True
    return words, new_word, is_kept


def _ong_chen(corpus: Corpus) -> Findings:
    # Any single character but 的 may be part of a term that nobody has listed.
    stopped = mark_stop_words(corpus, ["的", *(word for word in word_list("stop_words") if len(word) > 1)])
    return ong_chen.extract(corpus, stopped, FREQUENCY_THRESHOLD, MI_THRESHOLD)


def _columns(findings: Findings) -> tuple[Ints, Ints]:
    return findings.phrases.start, findings.phrases.length


def _flags_at(words: Words, positions: Ints) -> Flags:
    """Token → whether it starts at one of the positions."""
    flags = np.zeros(len(words.tokens), bool)
    tokens = np.searchsorted(words.tokens.start, positions)
    flags[tokens[words.tokens.start[tokens] == positions]] = True
    return flags


def _in_boilerplate(corpus: Corpus, words: Words) -> Flags:
    """Tell for each token whether it is boilerplate, or a word that is seldom anything else.

    In a form's refrain, a word that is mostly boilerplate is the template's: 当事人 before each offence.
    """
    marked = (corpus.boilerplate & ~corpus.markup)[words.tokens.start]
    times = np.bincount(words.word[marked], minlength=len(words.vocabulary))
    share = (times >= 20) * times / np.maximum(np.bincount(words.word, minlength=len(times)), 1)
    doubtful = np.flatnonzero((share > 0.5)[words.word])
    marked[doubtful[corpus.refrains.strength_at(words.tokens.start[doubtful]) == 1]] = True
    return np.asarray(marked | (share >= 0.9)[words.word])


def _find_stop_words(corpus: Corpus, words: Words, stop_words: Sequence[str]) -> Spans:
    """Give the places of the user's stop words, also inside longer words.

    One character counts only as a word of its own: the usual lists hold 人 and 地, and must not bar 人工智能.
    """
    symbols, spans = corpus.encode(stop_words)
    positions, word = find_all(corpus, symbols, spans)
    found = Spans(positions, spans.length[word])
    return found[(found.length > 1) | (words.starts[positions] & words.starts[positions + 1])]


def _in_stop_words(words: Words, stopped: Spans) -> Flags:
    """Tell for each token whether it holds a stop word, or lies within one."""
    ends = stopped.start + stopped.length
    head, tail = words.token_at[stopped.start], words.token_at[ends - 1]
    first = head + ((head < tail) & ~words.starts[stopped.start])
    return _inside(first, tail + ((head == tail) | words.starts[ends]), len(words.tokens))


def _holding(words: Words, mentions: Mentions, stopped: Spans) -> Ints:
    """Give the mentions that hold a stop word, which may run across their words."""
    if not len(stopped):
        return _NONE
    none = len(words.tokens)
    soonest_end = np.full(none, none)
    np.minimum.at(
        soonest_end, words.token_at[stopped.start], words.token_at[stopped.start + stopped.length - 1]
    )
    words_before_end = np.minimum.accumulate(soonest_end[::-1])[::-1] - np.arange(none)
    limit = mentions.first[:-1] + words_before_end
    return np.flatnonzero(np.arange(len(mentions.token)) >= limit[mentions.token])
