"""The texts as one folded array of symbols, which every method reads."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.boilerplate import mark_boilerplate
from extraction.characters import Kind, kind_of
from extraction.folding import fold
from extraction.line_wraps import unwrap
from extraction.suffix_index import SuffixIndex, index_suffixes
from extraction.word_starts import find_word_starts

CODE_POINTS = 0x110000


@dataclass(frozen=True)
class Spans:
    """Stretches of the corpus."""

    start: Ints
    length: Ints

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: np.ndarray) -> "Spans":
        return Spans(self.start[which], self.length[which])


class Corpus:
    """Texts joined end to end, each closed by a line break. A text's first line is its title.

    A position is an offset into `text`. Characters are numbered densely, as the suffix sort needs;
    symbols keep the order of their folded characters, and 0 is no character's symbol.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        texts = list(map(unwrap, texts))
        self.text = "".join(f"{text}\n" for text in texts)
        self.starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        """Document → its first position; one more entry closes the last."""
        codes = _code_points(self.text)
        present = np.zeros(CODE_POINTS, bool)
        present[codes] = True
        characters = "".join(map(chr, np.flatnonzero(present)))
        dtype = np.uint16 if len(characters) < 2**16 - 1 else np.uint32
        self.written: Ints = (np.cumsum(present) - 1).astype(dtype)[codes]
        """Position → the character as written, numbered."""
        folded, symbol_of = np.unique(_code_points(fold(characters)), return_inverse=True)
        self.symbols: Ints = (symbol_of + 1).astype(dtype)[self.written]
        """Position → symbol."""
        self.alphabet = np.concatenate([[0], folded]).astype(np.uint32)
        """Symbol → folded code point."""
        self.kinds = np.array([kind_of(chr(code)) for code in self.alphabet], np.uint8)
        """Symbol → Kind."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    def select(self, documents: Ints) -> "Corpus":
        """Those documents, in that order. What is boilerplate among all stays so."""
        stretches = list(map(slice, self.starts[documents].tolist(), self.starts[documents + 1].tolist()))
        chosen = copy.copy(self)
        for name in ("index", "title_ends", "word_starts"):
            vars(chosen).pop(name, None)
        chosen.starts = np.cumsum([0, *np.diff(self.starts)[documents]])
        chosen.text, chosen.key = (
            "".join(text[part] for part in stretches) for text in (self.text, self.key)
        )
        for name in ("written", "symbols", "boilerplate"):
            setattr(chosen, name, np.concatenate([getattr(self, name)[part] for part in stretches]))
        return chosen

    @cached_property
    def boilerplate(self) -> Flags:
        """Position → whether it is a byline, a disclaimer or markup."""
        return mark_boilerplate(self)

    @cached_property
    def word_starts(self) -> Flags:
        """Position → whether a word begins there."""
        return find_word_starts(self)

    @cached_property
    def key(self) -> str:
        """The folded text."""
        return self.alphabet[self.symbols].tobytes().decode("utf-32-le", "surrogatepass")

    @cached_property
    def index(self) -> SuffixIndex:
        """The suffixes of the chunks that punctuation and Latin words leave (Ong and Chen, section F)."""
        kept = np.where(self.kinds >= Kind.HAN, np.arange(len(self.kinds)), 0).astype(self.symbols.dtype)
        return index_suffixes(kept[self.symbols])

    @cached_property
    def title_ends(self) -> Ints:
        """Document → the position of its first line break."""
        return np.array([self.text.index("\n", start) for start in self.starts[:-1].tolist()], np.int64)

    def spell(self, spans: Spans) -> list[str]:
        return _cut(self.text, spans)

    def keys(self, spans: Spans) -> list[str]:
        return _cut(self.key, spans)

    def encode(self, phrases: Sequence[str]) -> tuple[Ints, Spans]:
        """Outside phrases as symbols, end to end. A character that the corpus lacks becomes 0."""
        codes = _code_points(fold("".join(phrases)))
        nearest = np.searchsorted(self.alphabet, codes, side="right") - 1
        symbols = np.where(self.alphabet[nearest] == codes, nearest, 0).astype(self.symbols.dtype)
        lengths = np.array([len(phrase) for phrase in phrases], np.int32)
        return symbols, Spans((np.cumsum(lengths) - lengths).astype(np.int32), lengths)


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _cut(text: str, spans: Spans) -> list[str]:
    ends = spans.start + spans.length
    return [text[start:end] for start, end in zip(spans.start.tolist(), ends.tolist(), strict=True)]
