"""Run both papers' methods and the segmenter over a corpus, and list the candidates that they leave."""

from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.combined.candidates import Mentions, find_mentions, shortlist
from extraction.combined.evidence import Survey
from extraction.combined.new_words import join_words, new_words
from extraction.corpus import Corpus
from extraction.occurrences.findings import Findings
from extraction.occurrences.matching import find_all
from extraction.occurrences.stop_words import mark_stop_words, word_list
from extraction.papers import ong_chen, yang_li
from extraction.text.symbols import Spans
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words, tag_words

PAPERS = ("ong-chen", "yang-li")
FREQUENCY_THRESHOLD, MI_THRESHOLD = 2, 0.1
"""Lenient at any size: what the method finds is only evidence here."""

_NONE = np.empty(0, np.int32)
_NOTHING = Findings(Spans(_NONE, _NONE), _NONE, _NONE, np.empty(0, np.float32))


def survey(
    corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = (), papers: Collection[str] = PAPERS
) -> Survey:
    with ThreadPoolExecutor(1) as beside:
        indexing = beside.submit(lambda: corpus.index)
        extracting = beside.submit(_ong_chen, corpus) if "ong-chen" in papers else None
        starts = corpus.word_starts.copy()
        words = tag_words(corpus, starts)
        indexing.result()
        duplicated = yang_li.stable_strings(corpus, words.starts) if "yang-li" in papers else _NOTHING
        extracted = extracting.result() if extracting else _NOTHING

    found = Spans(
        *(np.concatenate(both) for both in zip(_columns(extracted), _columns(duplicated), strict=True))
    )
    inside_known = np.repeat(words.known, words.tokens.length) & ~words.starts
    joined = join_words(corpus, starts, inside_known, corpus.symbols, new_words(corpus, words, found))
    kept = join_words(corpus, starts, np.zeros_like(starts), *corpus.encode(keep))
    words = tag_words(corpus, starts)
    new_word, is_kept = (_flags_at(words, positions) for positions in (joined, kept))
    tag = words.tag.copy()
    tag[new_word] = Tag.PROPER_NOUN
    tag[_in_stop_words(corpus, words, stop_words)] = Tag.FUNCTION
    tag[_in_boilerplate(corpus, words)] = Tag.BREAK
    tag[is_kept] = Tag.PROPER_NOUN
    words = replace(words, tag=tag)

    mentions = find_mentions(corpus, words)
    mi = np.zeros(len(mentions.frequency), np.float32)
    at = _mentions_at(words, mentions, extracted)
    mi[mentions.phrase[at[at >= 0]]] = extracted.mi[extracted.mentioned[at >= 0]]
    is_duplicated = np.zeros(len(mentions.phrase), bool)
    at = _mentions_at(words, mentions, duplicated)
    is_duplicated[at[at >= 0]] = True
    return Survey(
        corpus,
        words,
        mentions,
        shortlist(corpus, words, mentions, is_kept),
        new_word,
        is_kept,
        mi,
        is_duplicated,
    )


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
    marked = corpus.boilerplate[words.tokens.start]
    times = np.bincount(words.word[marked], minlength=len(words.vocabulary))
    share = (times >= 20) * times / np.bincount(words.word)
    doubtful = np.flatnonzero((share > 0.5)[words.word])
    marked[doubtful[corpus.refrains.strength_at(words.tokens.start[doubtful]) == 1]] = True
    return np.asarray(marked | (share >= 0.9)[words.word])


def _in_stop_words(corpus: Corpus, words: Words, stop_words: Sequence[str]) -> Flags:
    """Token → whether it is part of a user's stop word. 中国 does not stop the single word 中国画."""
    symbols, spans = corpus.encode(stop_words)
    positions, word = find_all(corpus, symbols, spans)
    ends = positions + spans.length[word]
    first, after = np.searchsorted(words.tokens.start, positions), np.searchsorted(words.tokens.start, ends)
    whole = (words.tokens.start[first] == positions) & (words.tokens.start[after] == ends)
    depth = np.zeros(len(words.tokens), np.int32)
    np.add.at(depth, first[whole], 1)
    np.add.at(depth, after[whole], -1)
    return np.cumsum(depth, dtype=np.int32) > 0


def _mentions_at(words: Words, mentions: Mentions, findings: Findings) -> Ints:
    """A method's mention → the run of words that covers the same characters, or -1."""
    starts, ends = findings.positions, findings.positions + findings.phrases.length[findings.mentioned]
    head, after = words.token_at[starts], words.token_at[ends]
    mention = mentions.first[head] + after - head - 1
    whole = (words.tokens.start[head] == starts) & (words.tokens.start[after] == ends)
    return np.where(whole & (mention < mentions.first[head + 1]), mention, -1)
