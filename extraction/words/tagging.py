"""The corpus as numbered and tagged words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.arrays import Flags, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of, number_keys
from extraction.text.characters import Kind
from extraction.text.symbols import Spans
from extraction.words import korean
from extraction.words.parts_of_speech import Tag, look_up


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
    """Word → its Simplified spelling."""
    role: Ints
    """Word → its Role."""
    bounds: Ints
    """Document → its first token; one more entry closes the last."""

    @cached_property
    def token_at(self) -> Ints:
        """Position → the token that covers it."""
        return np.cumsum(self.starts, dtype=np.int32) - 1


def tag_words(corpus: Corpus, starts: Flags) -> Words:
    starts = starts.copy()
    particles = _cut_korean(corpus, starts) if (corpus.kinds == Kind.HANGUL).any() else np.empty(0, np.int32)
    tokens = _tokens(starts)
    word, firsts = number_keys(keys_of(corpus.simplified_symbols(), tokens.start, tokens.length))
    vocabulary = corpus.spell_simplified(tokens[firsts])
    tags, are_known, roles = _looked_up(vocabulary)
    tag = tags[word]
    tag[np.searchsorted(tokens.start, particles)] = Tag.FUNCTION
    _break_loose_connectors(tag, tokens.start, corpus.symbols, corpus.kinds, corpus.alphabet)
    tag[corpus.markup[tokens.start]] = Tag.BREAK
    return Words(starts, tokens, word, tag, are_known[word], vocabulary, roles, _bounds(corpus, tokens))


def recut(corpus: Corpus, words: Words, starts: Flags) -> Words:
    """Give the words after a few cuts have changed. Only the tokens that changed are looked up."""
    tokens = _tokens(starts)
    old = words.token_at[tokens.start]
    changed = np.flatnonzero(~words.starts[tokens.start] | (words.tokens.length[old] != tokens.length))
    texts = corpus.spell_simplified(tokens[changed])
    numbers = {text: number for number, text in enumerate(words.vocabulary)}
    word, tag, known = words.word[old], words.tag[old], words.known[old]
    word[changed] = [numbers.setdefault(text, len(numbers)) for text in texts]
    role = np.resize(words.role, len(numbers))
    tag[changed], known[changed], role[word[changed]] = _looked_up(texts)
    tag[corpus.markup[tokens.start]] = Tag.BREAK
    return Words(starts, tokens, word, tag, known, list(numbers), role, _bounds(corpus, tokens))


def _looked_up(texts: list[str]) -> tuple[Ints, Flags, Ints]:
    tag, known, role = np.array(list(map(look_up, texts)), np.uint8).reshape(-1, 3).T
    return tag, known.astype(bool), role


def _bounds(corpus: Corpus, tokens: Spans) -> Ints:
    return np.searchsorted(tokens.start, corpus.starts.astype(np.int32))


def _tokens(starts: Flags) -> Spans:
    positions = np.flatnonzero(starts).astype(np.int32)
    return Spans(positions, np.diff(positions, append=np.int32(len(starts))))


def _cut_korean(corpus: Corpus, starts: Flags) -> Ints:
    """Start a word at each particle. Gives the positions of the particles, and of words that hold no noun."""
    hangul = np.flatnonzero((corpus.kinds == Kind.HANGUL)[corpus.symbols]).astype(np.int32)
    begins, lasts = hangul[starts[hangul]], hangul[starts[hangul + 1]]
    tokens = Spans(begins, lasts + 1 - begins)
    word, firsts = number_keys(keys_of(corpus.symbols, tokens.start, tokens.length))
    stems = np.array(korean.stem_lengths(corpus.spell_simplified(tokens[firsts])), np.int32)[word]
    particles = (tokens.start + stems)[stems < tokens.length]
    starts[particles] = True
    return np.asarray(particles)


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
