"""The texts as one folded array of symbols."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.folding import fold, simplify
from extraction.text.characters import kind_of
from extraction.text.genres import CREDIT, is_message
from extraction.text.line_wraps import unwrap
from extraction.text.markup import find_markup
from extraction.text.spacing import close_up


@dataclass(frozen=True)
class Spans:
    """Stretches of the corpus."""

    start: Ints
    length: Ints

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, which: np.ndarray) -> "Spans":
        return Spans(self.start[which], self.length[which])


class JoinedTexts:
    """Texts joined end to end, each closed by a line break. A text's first line is its title.

    A position is an offset into `text`. Characters are numbered densely, as the suffix sort needs;
    symbols keep the order of their folded characters, and 0 is no character's symbol.
    """

    _BY_POSITION: ClassVar[tuple[str, ...]] = ("written", "symbols", "markup", "credits")
    """The arrays in which a document's part does not depend on the other documents."""

    def __init__(self, texts: Sequence[str]) -> None:
        texts = list(map(unwrap, close_up(texts)))
        self.is_message = np.fromiter(map(is_message, texts), bool, len(texts))
        """Document → whether it is a short message."""
        self.text = "\n".join([*texts, ""])
        self.starts = np.cumsum([0, *(len(text) + 1 for text in texts)])
        """Document → its first position; one more entry closes the last."""
        codes = _code_points(self.text)
        present = np.zeros(codes.max(initial=0) + 1, bool)
        present[codes] = True
        characters = "".join(map(chr, np.flatnonzero(present).tolist()))
        dtype = "u2" if len(characters) < 2**16 - 1 else "u4"
        self.written: Ints = (np.cumsum(present, dtype=dtype) - 1)[codes]
        """Position → the character as written, numbered."""
        simplified = _code_points(simplify(characters))
        self._simplified = np.where((simplified >= 0xD800) & (simplified <= 0xDFFF), 0xFFFD, simplified)
        folded, symbol_of = np.unique(_code_points(fold(characters)), return_inverse=True)
        self.symbols: Ints = (symbol_of + 1).astype(dtype)[self.written]
        """Position → symbol."""
        self.alphabet = np.concatenate([[0], folded]).astype(np.uint32)
        """Symbol → folded code point."""
        self.kinds = np.array([kind_of(chr(code)) for code in self.alphabet.tolist()], np.uint8)
        """Symbol → Kind."""

    def only(self, documents: Ints) -> Self:
        """Give a corpus of those documents, in rising order, with what is known of each. Symbols stay the same."""
        if len(documents) == len(self):
            return self
        kept, known = self.within(documents), vars(self)
        spans = Spans(self.starts[documents], np.diff(self.starts)[documents])
        fewer = object.__new__(type(self))
        fewer.is_message, fewer.starts = self.is_message[documents], np.r_[0, np.cumsum(spans.length)]
        fewer.alphabet, fewer.kinds, fewer._simplified = self.alphabet, self.kinds, self._simplified
        vars(fewer).update({name: known[name][kept] for name in self._BY_POSITION if name in known})
        vars(fewer).update(
            {name: "".join(_cut(known[name], spans)) for name in ("text", "simplified") if name in known}
        )
        return fewer

    def within(self, documents: Ints) -> Flags:
        """Position → whether it lies in one of those documents."""
        return np.repeat(np.isin(np.arange(len(self)), documents), np.diff(self.starts))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def simplified(self) -> str:
        """The text as dictionaries spell it, position for position, without the lone surrogates that they refuse."""
        return str(self._simplified[self.written].data, "utf-32-le")

    @cached_property
    def markup(self) -> Flags:
        """Position → whether a site or a platform wrote it."""
        marked = np.zeros(len(self.symbols), bool)
        for start, end in find_markup(self.simplified):
            marked[start:end] = True
        return marked

    @cached_property
    def credits(self) -> Flags:
        """Position → whether a byline may begin there."""
        begins = np.zeros(len(self.symbols), bool)
        begins[[match.start() for match in CREDIT.finditer(self.simplified)]] = True
        return begins

    def symbols_of(self, characters: str) -> Flags:
        """Symbol → whether it is one of these folded characters."""
        return np.isin(self.alphabet, _code_points(characters))

    def places_of(self, characters: str) -> Ints:
        """List the positions of a few folded characters."""
        found = np.zeros(len(self.symbols), bool)
        for symbol in np.flatnonzero(self.symbols_of(characters)).tolist():
            found |= self.symbols == symbol
        return np.flatnonzero(found)

    def simplified_symbols(self) -> Ints:
        """Number the characters of `simplified`, which tells a few apart that `symbols` does not."""
        return np.unique(self._simplified, return_inverse=True)[1].astype(self.written.dtype)[self.written]

    @cached_property
    def title_ends(self) -> Ints:
        """Document → the position of its first line break."""
        return np.array([self.text.index("\n", start) for start in self.starts[:-1].tolist()], np.int64)

    def spell(self, spans: Spans) -> list[str]:
        return _cut(self.text, spans)

    def spell_simplified(self, spans: Spans) -> list[str]:
        return _cut(self.simplified, spans)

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
