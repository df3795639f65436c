"""Learn how each word behaves, in the corpus and in the language at large."""

import gzip
from functools import cache
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgpack
import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.combined.counting import count_items
from extraction.corpus import Corpus
from extraction.words.parts_of_speech import Role, Tag
from extraction.words.tagging import Words


class Habits(NamedTuple):
    of_word: dict[str, Floats]
    """A habit's name → each word's value."""
    first_half: dict[str, Floats]
    """The same for all but a word's last two characters, where those are a word too."""
    last_half: dict[str, Floats]
    """The same for the last two. A dictionary calls 筹集资金 a noun, and its halves tell better."""
    here: Ints
    """Token → how often its document has that word."""


def learn_habits(corpus: Corpus, words: Words) -> Habits:
    word, tag, vocabulary = words.word, words.tag, words.vocabulary
    in_title = words.tokens.start < np.repeat(corpus.title_ends.astype(np.int32), np.diff(words.bounds))
    counts, here = count_items(word, words.bounds, len(vocabulary))
    uses, titular = counts.frequency, np.count_nonzero(in_title) / max(len(word), 1)

    def share(where: Flags, prior: float) -> Floats:
        return (np.bincount(word.compress(where), minlength=len(uses)) + 2 * prior) / (uses + 2)

    is_gap, role = tag <= Tag.PLACE_OR_TIME, words.role[word]
    before, after = np.roll(role, 1), np.roll(role, -1)
    measured = {
        "general": general_frequency(vocabulary),
        "common": np.log((uses + 1) / (len(word) + 2000)),
        "titular": share(in_title, titular) / (titular + 1e-6),
        "opens": share(np.roll(is_gap, 1), 0.5),
        "closes": share(np.roll(is_gap, -1), 0.5),
        "follows_break": share(np.roll(tag == Tag.BREAK, 1), 0.2),
        "verbal": share((before == Role.BEFORE_VERB) | (after == Role.AFTER_VERB), 0.08),
        "nominal": share((before == Role.BEFORE_NOUN) | (after == Role.AFTER_NOUN), 0.1),
        "role": words.role,
    }
    of_word = {habit: values.astype(np.float32) for habit, values in measured.items()}
    tag_of = np.zeros(len(uses) + 1, np.uint8)
    tag_of[word] = tag
    known = {"tag": tag_of.astype(np.float32), "verbal": np.append(of_word["verbal"], np.float32(-1))}
    first, last = ({habit: values[half] for habit, values in known.items()} for half in _halves(vocabulary))
    return Habits(of_word, first, last, here)


def _halves(vocabulary: list[str]) -> tuple[Ints, Ints]:
    """Give each word's first half and its last as words, or -1. A short word is its own last half."""
    numbers = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
    longer = np.flatnonzero(np.fromiter(map(len, vocabulary), np.int32, len(vocabulary)) > 2)
    texts = list(map(vocabulary.__getitem__, longer.tolist()))
    first, last = np.full(len(vocabulary), -1), np.arange(len(vocabulary))
    first[longer] = [numbers.get(text[:-2], -1) for text in texts]
    last[longer] = [numbers.get(text[-2:], -1) for text in texts]
    return first, last


def general_frequency(texts: list[str]) -> Floats:
    """Give the Zipf values in everyday language: 3 is once in a million words, 0 is unknown."""
    asked, is_english = _hashes(texts), np.fromiter(map(str.isascii, texts), bool)
    values = np.zeros(len(texts))
    for name, own in (("large_zh", ~is_english), ("small_en", is_english)):
        hashes, zipf = _read_list(name)
        nearest = np.searchsorted(hashes[:-1], asked[own])
        values[own] = zipf[nearest] * (hashes[nearest] == asked[own])
    return values


@cache
def _read_list(name: str) -> tuple[Ints, Floats]:
    """Give the sorted hashes of the words in one of wordfreq's lists, and their Zipf values.

    The list's nth band has a frequency of -n centibels. Asking wordfreq itself would load its tokenisers and fill a
    dictionary, which takes several times as long.
    """
    package = find_spec("wordfreq")
    assert package and package.origin
    file = Path(package.origin).with_name("data") / f"{name}.msgpack.gz"
    _header, *bands = msgpack.unpackb(gzip.decompress(file.read_bytes()))
    hashes = _hashes(list(chain.from_iterable(bands)))
    order = np.argsort(hashes)
    return hashes[order], 9 - np.repeat(np.arange(len(bands)), list(map(len, bands)))[order] / 100


def _hashes(texts: list[str]) -> Ints:
    """Give a number that tells each text from all others. Python hashes the bytes, which 正 shares with "ck"."""
    return np.fromiter(map(hash, texts), np.int64) ^ np.fromiter(map(len, texts), np.int64)
