"""Find where words begin: by rjieba in Chinese, and by changes of script elsewhere."""

from functools import partial
from itertools import pairwise

import numpy as np
import rjieba

from extraction.arrays import Flags, Ints, compiled
from extraction.loops.threads import together
from extraction.text.characters import Kind
from extraction.text.symbols import JoinedTexts

JAPANESE_SHARE = 0.1
"""A document with this share of hiragana is Japanese, and its runs of kanji stay whole."""
BATCH = 1 << 15
"""Characters, in whole lines, that a thread hands to rjieba at once."""
_HYPHEN, _POINT, _SIGN = 1, 2, 3
_CUT = "X"
"""Stands before each word. Folded text has no capitals."""


def find_word_starts(corpus: JoinedTexts) -> Flags:
    """Position → whether a word begins there."""
    starts = _segment(corpus)
    roles = np.zeros(len(corpus.alphabet), np.uint8)
    for role, characters in ((_HYPHEN, "-_&"), (_POINT, "."), (_SIGN, "+#")):
        roles[corpus.symbols_of(characters)] = role
    _cut_by_script(starts, corpus.symbols, corpus.kinds, roles, corpus.starts)
    signs = corpus.places_of("#")
    starts[signs] |= ~starts[signs - 1]  # only one letter takes it, as in C#; else it closes a #topic#
    starts[1:] |= corpus.markup[1:] != corpus.markup[:-1]
    return starts


def _segment(corpus: JoinedTexts) -> Flags:
    """Give rjieba's cuts. It lets other threads run, but not while it makes a string of each word."""
    text = corpus.simplified

    def cut(start: int, end: int) -> bytes:
        return (_CUT + _CUT.join(rjieba.cut(text[start:end]))).encode("ascii", "replace")

    lines = corpus.places_of("\n") + 1
    bounds = {0, *lines[np.searchsorted(lines, range(0, len(text), BATCH))].tolist(), len(text)}
    batches = together(partial(cut, start, end) for start, end in pairwise(sorted(bounds)))
    is_cut = np.frombuffer(b"".join(batches), np.uint8) == ord(_CUT)
    return np.asarray(is_cut[:-1].compress(~is_cut[1:]))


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
