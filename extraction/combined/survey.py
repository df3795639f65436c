"""Run both papers' methods and the segmenter over a corpus, and list the candidates that they leave."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.combined.candidates import (
    CERTAIN,
    MOST_TOKENS,
    Mentions,
    Shortlist,
    content_runs,
    find_mentions,
    shortlist,
)
from extraction.combined.new_words import join_spans, new_words
from extraction.combined.whole_phrases import Whole, find_whole_phrases
from extraction.corpus import Corpus
from extraction.loops.stretches import cover
from extraction.loops.threads import begun, together
from extraction.occurrences.findings import Findings
from extraction.occurrences.matching import find_all
from extraction.occurrences.stop_words import mark_stop_words
from extraction.papers import ong_chen, yang_li
from extraction.text.boilerplate import have_margins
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


@dataclass(frozen=True)
class Survey:
    """All that is known of a corpus before its candidates are ranked."""

    corpus: Corpus
    words: Words
    mentions: Mentions
    shortlist: Shortlist
    new_word: Flags
    """Token → whether the papers' methods joined it from scraps."""
    whole: Ints
    """Mention → the Whole that it is."""
    mi: Floats
    """Candidate → its MI where Ong and Chen's method extracted it, else 0."""
    extracted: Flags
    """Mention → whether the updateable tree took it, as no longer phrase had taken its characters."""
    duplicated: Flags
    """Mention → whether it is one of Yang and Li's stable max-duplicated strings."""
    cuts_extracted: Flags
    """Token → whether one of the tree's phrases holds both it and the token before."""
    cuts_duplicated: Flags
    has_margins: Flags
    """Document → whether it is an article, whose first and last words may be another's."""
    refrain: Floats
    """Entry → the strength of the refrain in which it first stands, or 0."""

    def tokens(self, mention: Ints) -> tuple[Ints, Ints]:
        """Give the first and the last token of each mention."""
        head = self.mentions.token[mention]
        return head, head + mention - self.mentions.first[head]

    def spans(self, mention: Ints) -> Spans:
        head, tail = self.tokens(mention)
        starts = self.words.tokens.start
        return Spans(starts[head], starts[tail + 1] - starts[head])

    @cached_property
    def document(self) -> Ints:
        """Entry → its document."""
        return np.repeat(np.arange(len(self.corpus)), np.diff(self.shortlist.bounds))


def survey(
    corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = (), papers: Collection[str] = PAPERS
) -> Survey:
    reading = _read(corpus, papers)
    extracted, duplicated = reading.extracted, reading.duplicated
    words, new_word, kept = _mend(corpus, reading, keep)
    del reading, corpus.index  # nothing that follows reads them, and they are most of the memory so far
    stopped = _find_stop_words(corpus, words, stop_words)
    words.tag[_in_stop_words(words, stopped)] = Tag.FUNCTION
    words.tag[_in_boilerplate(corpus, words)] = Tag.BREAK
    words.tag[kept] = Tag.PROPER_NOUN

    by_tree, by_document = _runs_at(words, extracted), _runs_at(words, duplicated)
    mentions, whole, favour = _list_candidates(corpus, words, (by_tree, by_document), stopped, kept)
    listed = shortlist(corpus, words, mentions, favour)

    mi = np.zeros(len(mentions.frequency), np.float32)
    is_extracted, is_duplicated = np.zeros((2, len(whole)), bool)
    at = by_tree.mentions(mentions)
    mi[mentions.phrase[at[at >= 0]]] = extracted.mi[extracted.mentioned[at >= 0]]
    is_extracted[at[at >= 0]] = True
    at = by_document.mentions(mentions)
    is_duplicated[at[at >= 0]] = True
    cuts = by_tree.cuts(len(words.tokens)), by_document.cuts(len(words.tokens))
    refrain = corpus.refrains.strength_at(words.tokens.start[mentions.token[listed.mention]])
    by_papers = mi, is_extracted, is_duplicated, *cuts
    genres = have_margins(corpus), refrain.astype(np.float32)
    return Survey(corpus, words, mentions, listed, new_word, whole, *by_papers, *genres)


class _Reading(NamedTuple):
    """The words as the dictionary cuts them, what each paper's method finds, and the places of names."""

    words: Words
    duplicated: Findings
    people: Spans
    offices: Spans
    extracted: Findings


def _read(corpus: Corpus, papers: Collection[str]) -> _Reading:
    """Read the corpus in two lanes: the index and then its tree, beside the words and all that needs only them."""

    def by_tree() -> Findings:
        return _ong_chen(corpus) if "ong-chen" in papers else _NOTHING

    def by_words() -> list[Any]:
        words = tag_words(corpus, starts)

        def by_document() -> Findings:
            return yang_li.stable_strings(corpus, words.starts) if "yang-li" in papers else _NOTHING

        names = partial(find_dotted_names, corpus, words), partial(find_joint_names, corpus, words)
        return [words, *together((by_document, *names))]

    # Cutting words is many jobs, which the other threads join once they are done with theirs.
    others = begun(lambda: corpus.index), begun(lambda: corpus.refrains)
    starts = corpus.word_starts
    together(others)
    lanes: list[Any] = together((by_words, by_tree))
    return _Reading._make([*lanes[0], lanes[1]])


def _list_candidates(
    corpus: Corpus, words: Words, repeated: Sequence["_Runs"], stopped: Spans, kept: Ints
) -> tuple[Mentions, Ints, Ints]:
    """Give the mentions, the Whole that each is, and the favour that each has in the shortlist."""
    wholes, content = find_whole_phrases(corpus, words), content_runs(words)
    institutions = institution_sizes(words)
    reach = np.maximum(np.minimum(content, MOST_TOKENS), institutions)
    for runs in repeated:
        is_long = (runs.size > MOST_TOKENS) & (runs.size <= np.minimum(content[runs.head], MOST_REPEATED))
        np.maximum.at(reach, runs.head[is_long], runs.size[is_long])
    np.maximum.at(reach, wholes.head, wholes.tail - wholes.head + 1)
    mentions = find_mentions(corpus, words, reach)

    whole = np.zeros(len(mentions.phrase), np.uint8)
    whole[mentions.first[wholes.head] + wholes.tail - wholes.head] = wholes.kind
    favour = (~_longer(mentions, content)).view(np.uint8)
    names = np.flatnonzero(institutions > 2)
    names = names[institutions[names - 1] == 0]
    favour[mentions.first[names] + institutions[names] - 1] *= 3
    favour[whole > 0] = CERTAIN
    if len(stopped):
        favour[_longer(mentions, _room_before(words, stopped))] = 0
    whole[mentions.first[kept]], favour[mentions.first[kept]] = Whole.KEPT, CERTAIN
    return mentions, whole, favour


def _longer(mentions: Mentions, sizes: Ints) -> Flags:
    """Tell for each mention whether it has more words than `sizes` allows its first token."""
    excess = np.diff(mentions.first) - sizes
    tokens = np.flatnonzero(excess > 0)
    return cover(len(mentions.token), mentions.first[tokens] + sizes[tokens], excess[tokens])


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
        return cover(tokens, self.head[several] + 1, self.size[several] - 1)


def _runs_at(words: Words, findings: Findings) -> _Runs:
    starts, ends = findings.positions, findings.positions + findings.phrases.length[findings.mentioned]
    head = words.token_at[starts]
    return _Runs(head, (words.token_at[ends] - head) * (words.starts[starts] & words.starts[ends]))


def _mend(corpus: Corpus, reading: _Reading, keep: Sequence[str]) -> tuple[Words, Flags, Ints]:
    """Make one word of each new word, name and kept phrase. Also mark the new words, and list the kept tokens."""
    words, extracted, duplicated = reading.words, reading.extracted.phrases, reading.duplicated.phrases
    found = Spans(np.r_[extracted.start, duplicated.start], np.r_[extracted.length, duplicated.length])

    def cuts_known(positions: Ints) -> Flags:
        return np.asarray(words.known[words.token_at[positions]] & ~words.starts[positions])

    new = _places(corpus, corpus.symbols, new_words(corpus, words, found))
    new = new[~cuts_known(new.start) & ~cuts_known(new.start + new.length)]
    places = new, reading.people, reading.offices, _places(corpus, *corpus.encode(keep))
    starts = words.starts.copy()
    joined = [join_spans(starts, spans) for spans in places]
    mended = recut(corpus, words, starts)
    new_word, people, offices, kept = (_tokens_at(mended, positions) for positions in joined)
    for tokens, tag in ((new_word, Tag.PROPER_NOUN), (offices, Tag.PROPER_NOUN), (people, Tag.PERSON)):
        mended.tag[tokens[mended.tag[tokens] != Tag.BREAK]] = tag
    mended.known[people] = mended.known[offices] = True
    is_new = np.zeros(len(mended.tokens), bool)
    is_new[new_word] = True
    return mended, is_new, kept


def _places(corpus: Corpus, symbols: Ints, phrases: Spans) -> Spans:
    positions, phrase = find_all(corpus, symbols, phrases)
    return Spans(positions, phrases.length[phrase])


def _ong_chen(corpus: Corpus) -> Findings:
    # Any single character but 的 may be part of a term that nobody has listed.
    stopped = mark_stop_words(corpus, ["的", *(word for word in word_list("stop_words") if len(word) > 1)])
    return ong_chen.extract(corpus, stopped, FREQUENCY_THRESHOLD, MI_THRESHOLD)


def _tokens_at(words: Words, positions: Ints) -> Ints:
    """List the tokens that start at one of the positions."""
    return np.asarray(words.token_at[positions[words.starts[positions]]])


def _in_boilerplate(corpus: Corpus, words: Words) -> Flags:
    """Tell for each token whether it is boilerplate, or a word that is seldom anything else.

    In a form's refrain, a word that is mostly boilerplate is the template's: 当事人 before each offence.
    """
    word, starts = words.word, words.tokens.start
    marked = (corpus.boilerplate & ~corpus.markup)[starts]
    times = np.bincount(word.compress(marked), minlength=len(words.vocabulary))
    suspects = np.flatnonzero((times >= 20)[word])
    own = word[suspects]
    share = times[own] / np.bincount(own)[own]
    doubtful = suspects[share > 0.5]
    marked[doubtful[corpus.refrains.strength_at(starts[doubtful]) == 1]] = True
    marked[suspects[share >= 0.9]] = True
    return np.asarray(marked)


def _find_stop_words(corpus: Corpus, words: Words, stop_words: Sequence[str]) -> Spans:
    """Give the places of the user's stop words, also inside longer words.

    One character counts only as a word of its own: the usual lists hold 人 and 地, and must not bar 人工智能.
    """
    found = _places(corpus, *corpus.encode(stop_words))
    return found[(found.length > 1) | (words.starts[found.start] & words.starts[found.start + 1])]


def _in_stop_words(words: Words, stopped: Spans) -> Flags:
    """Tell for each token whether it holds a stop word, or lies within one."""
    ends = stopped.start + stopped.length
    head, tail = words.token_at[stopped.start], words.token_at[ends - 1]
    first = head + ((head < tail) & ~words.starts[stopped.start])
    return cover(len(words.tokens), first, tail + ((head == tail) | words.starts[ends]) - first)


def _room_before(words: Words, stopped: Spans) -> Ints:
    """Give for each token the most words from it on that hold no stop word, which may run across words."""
    none = len(words.tokens)
    soonest_end = np.full(none, none, np.int32)
    np.minimum.at(
        soonest_end, words.token_at[stopped.start], words.token_at[stopped.start + stopped.length - 1]
    )
    return np.asarray(np.minimum.accumulate(soonest_end[::-1])[::-1] - np.arange(none, dtype=np.int32))
