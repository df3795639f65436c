"""The corpus as numbered and tagged words."""

from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count

import numpy as np

from extraction.arrays import Flags, Ints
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
        token_at = np.cumsum(self.starts, dtype=np.int32)
        token_at -= 1
        return token_at


def tag_words(corpus: Corpus, starts: Flags) -> Words:
    starts = starts.copy()
    particles = _cut_korean(corpus, starts) if (corpus.kinds == Kind.HANGUL).any() else np.empty(0, np.int32)
    tokens = _tokens(starts)
    word, vocabulary = _number(corpus, tokens)
    tags, are_known, roles = look_up(vocabulary)
    tag = tags[word]
    tag[np.searchsorted(tokens.start, particles)] = Tag.FUNCTION
    connectors = np.flatnonzero(tag == Tag.CONNECTOR.value)
    tag[connectors[~_do_connect(corpus, tokens.start[connectors])]] = Tag.BREAK
    tag[corpus.markup[tokens.start]] = Tag.BREAK
    return Words(starts, tokens, word, tag, are_known[word], vocabulary, roles, _bounds(corpus, tokens))


def recut(corpus: Corpus, words: Words, starts: Flags) -> Words:
    """Give the words after a few cuts have changed. Only the tokens that changed are looked up."""
    tokens, moved = _tokens(starts), np.flatnonzero(starts != words.starts).astype(np.int32)
    beside = np.concatenate([moved - 1, moved])
    gone, changed = (
        np.unique(np.searchsorted(either.start, beside, side="right") - 1)
        for either in (words.tokens, tokens)
    )
    which, texts = _number(corpus, tokens[changed])
    entries, wanted = look_up(texts), set(texts)
    numbers = {text: number for number, text in enumerate(words.vocabulary) if text in wanted}
    is_new = np.array([text not in numbers for text in texts], bool)
    numbers.update(zip(compress(texts, is_new), count(len(words.vocabulary))))
    number = np.array([numbers[text] for text in texts], np.int32)

    def patched(old: np.ndarray, new: np.ndarray) -> np.ndarray:
        return np.insert(np.delete(old, gone), changed - np.arange(len(changed)), new)

    word, known = patched(words.word, number[which]), patched(words.known, entries.known[which])
    tag = patched(words.tag, np.where(corpus.markup[tokens.start[changed]], Tag.BREAK, entries.tag[which]))
    vocabulary, role = [*words.vocabulary, *compress(texts, is_new)], np.r_[words.role, entries.role[is_new]]
    return Words(starts, tokens, word, tag, known, vocabulary, role, _bounds(corpus, tokens))


def _number(corpus: Corpus, tokens: Spans) -> tuple[Ints, list[str]]:
    """Give token → word, and word → its Simplified spelling."""
    word, firsts = number_keys(keys_of(corpus.simplified_symbols(), tokens.start, tokens.length))
    return word, corpus.spell_simplified(tokens[firsts])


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
    word, vocabulary = _number(corpus, tokens)
    stems = np.array(korean.stem_lengths(vocabulary), np.int32)[word]
    particles = (tokens.start + stems)[stems < tokens.length]
    starts[particles] = True
    return np.asarray(particles)


def _do_connect(corpus: Corpus, positions: Ints) -> Flags:
    """A space joins Latin or Korean words, a dot joins any, a hyphen needs a Latin side, and a slash two."""
    before, after = (corpus.kinds[corpus.symbols[positions + step]] for step in (-1, 1))
    joins = {
        " ": (before == after) & ((before == Kind.LETTER) | (before == Kind.HANGUL)),
        "/": (before == Kind.LETTER) & (after == Kind.LETTER),
        "-": (before == Kind.LETTER) | (after == Kind.LETTER),
    }
    character = corpus.alphabet[corpus.symbols[positions]]
    return np.select([character == ord(connector) for connector in joins], list(joins.values()), True)
