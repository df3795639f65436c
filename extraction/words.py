"""Cut the corpus into words: rjieba's in Chinese, and by changes of script elsewhere."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import rjieba

from extraction import korean
from extraction.arrays import Flags, Ints, compiled
from extraction.characters import Kind
from extraction.corpus import Corpus, Spans
from extraction.hash_table import keys_of, number_keys
from extraction.parts_of_speech import Tag, look_up

JAPANESE_SHARE = 0.1
"""A document with this share of hiragana is Japanese, and its runs of kanji stay whole."""
_HYPHEN, _POINT, _SIGN = 1, 2, 3


@dataclass(frozen=True)
class Words:
    starts: Flags
    """Position → whether a token begins there."""
    tokens: Spans
    """Token → its place. Tokens cover the corpus, punctuation included."""
    word: Ints
    """Token → its word."""
    tag: Ints
    """Token → its Tag."""
    known: Flags
    """Token → whether rjieba's dictionary has it. Its other words are guesses."""
    vocabulary: list[str]
    """Word → its folded text."""
    bounds: Ints
    """Document → its first token; one more entry closes the last."""

    @cached_property
    def token_at(self) -> Ints:
        """Position → the token that covers it."""
        return np.repeat(np.arange(len(self.tokens), dtype=np.int32), self.tokens.length)


def word_starts(corpus: Corpus) -> Flags:
    """Position → whether a word begins there."""
    texts = corpus.keys(Spans(corpus.starts[:-1], np.diff(corpus.starts)))
    # rjieba refuses half a surrogate pair, and any other single character serves as well.
    words = (rjieba.cut(text.encode(errors="replace").decode()) for text in texts)
    lengths = np.fromiter(map(len, chain.from_iterable(words)), np.int32)
    starts = np.zeros(len(corpus.symbols), bool)
    starts[np.cumsum(lengths) - lengths] = True
    roles = np.zeros(len(corpus.alphabet), np.uint8)
    for role, characters in ((_HYPHEN, "-_&"), (_POINT, "."), (_SIGN, "+#")):
        roles[np.isin(corpus.alphabet, list(map(ord, characters)))] = role
    _cut_by_script(starts, corpus.symbols, corpus.kinds, roles, corpus.starts)
    return starts


def tag_words(corpus: Corpus, starts: Flags) -> Words:
    starts = starts.copy()
    particles = _cut_korean(corpus, starts) if (corpus.kinds == Kind.HANGUL).any() else np.empty(0, np.int32)
    tokens = _tokens(starts)
    word, firsts = number_keys(keys_of(corpus.symbols, tokens.start, tokens.length))
    vocabulary = corpus.keys(tokens[firsts])
    tags, are_known = zip(*map(look_up, vocabulary), strict=True)
    tag, known = np.array(tags, np.uint8)[word], np.array(are_known, bool)[word]
    tag[np.searchsorted(tokens.start, particles)] = Tag.FUNCTION
    _break_loose_connectors(tag, tokens.start, corpus.symbols, corpus.kinds, corpus.alphabet)
    return Words(
        starts,
        tokens,
        word,
        tag,
        known,
        vocabulary,
        np.searchsorted(tokens.start, corpus.starts.astype(np.int32)),
    )


def _tokens(starts: Flags) -> Spans:
    positions = np.flatnonzero(starts).astype(np.int32)
    return Spans(positions, np.diff(positions, append=np.int32(len(starts))))


def _cut_korean(corpus: Corpus, starts: Flags) -> Ints:
    """Start a word at each particle. Gives the positions of the particles, and of words that hold no noun."""
    tokens = _tokens(starts)
    tokens = tokens[corpus.kinds[corpus.symbols[tokens.start]] == Kind.HANGUL]
    word, firsts = number_keys(keys_of(corpus.symbols, tokens.start, tokens.length))
    stems = np.array(korean.stem_lengths(corpus.keys(tokens[firsts])), np.int32)[word]
    particles = (tokens.start + stems)[stems < tokens.length]
    starts[particles] = True
    return np.asarray(particles)


@compiled
def _cut_by_script(starts: Flags, symbols: Ints, kinds: Ints, roles: Ints, documents: Ints) -> None:
    """Keep rjieba's cuts between Chinese characters, and remake all others."""
    for document in range(len(documents) - 1):
        begin, end = documents[document], documents[document + 1]
        hiragana = 0
        for position in range(begin, end):
            hiragana += kinds[symbols[position]] == Kind.HIRAGANA
        chinese = hiragana < JAPANESE_SHARE * (end - begin)
        previous = 0
        for position in range(begin, end):
            kind = written = kinds[symbols[position]]
            if kind == Kind.DIGIT:
                kind = Kind.LETTER.value
            elif previous == Kind.LETTER and roles[symbols[position]]:
                role = roles[symbols[position]]
                before, after = kinds[symbols[position - 1]], kinds[symbols[position + 1]]
                latin_follows = Kind.DIGIT <= after <= Kind.LETTER
                if (
                    (role == _HYPHEN and latin_follows)  # COVID-19
                    or (role == _POINT and before == Kind.DIGIT and after == Kind.DIGIT)  # 802.11
                    or (role == _SIGN and before != Kind.DIGIT and not latin_follows)  # C++
                ):
                    kind = Kind.LETTER.value
            if not (chinese and written == Kind.HAN and previous == Kind.HAN):
                starts[position] = kind != previous or kind <= Kind.SPACE
            previous = kind


@compiled
def _break_loose_connectors(tag: Ints, starts: Ints, symbols: Ints, kinds: Ints, alphabet: Ints) -> None:
    """A space joins Latin or Korean words, a dot joins any, and a hyphen or slash needs a Latin side."""
    for token in range(len(tag)):
        if tag[token] == Tag.CONNECTOR:
            position = starts[token]
            before, after = kinds[symbols[position - 1]], kinds[symbols[position + 1]]
            character = alphabet[symbols[position]]
            if character == ord(" "):
                joins = before == after and before in (Kind.LETTER.value, Kind.HANGUL.value)
            elif character == ord("/"):
                joins = before == after == Kind.LETTER
            else:
                joins = character != ord("-") or Kind.LETTER.value in (before, after)
            if not joins:
                tag[token] = Tag.BREAK
