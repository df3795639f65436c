"""Keep folded texts as plain arrays, in which any phrase can be counted without reading them again."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from extraction.arrays import Ints
from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.occurrences.findings import count_uses
from extraction.occurrences.matching import find_all
from extraction.text.symbols import Spans

SYMBOLS = 2**16
_SURROGATES = range(0xD800, 0xE000)
"""The rare characters beyond 16 bits share these codes, which stand for no character."""


@dataclass(frozen=True)
class Letters:
    """Unlike a corpus's, its symbols mean the same in every collection."""

    symbols: Ints
    """Position → the folded character's code. Markup is blanked out, and each text closes with a line break."""
    starts: Ints
    """Text → its first position; one more entry closes the last."""
    kinds: Ints
    """Symbol → Kind, for those that the texts have."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Letters":
        symbol_of, kinds = _narrowed(corpus.alphabet), np.zeros(SYMBOLS, np.uint8)
        kinds[symbol_of] = corpus.kinds
        symbols = symbol_of[corpus.symbols]
        symbols[corpus.markup] = ord("\n")
        return cls(symbols, corpus.starts, kinds)

    @classmethod
    def joined(
        cls,
        parts: Iterable["Letters"],
        join: Callable[[Iterable[Ints]], Ints] = lambda each: np.hstack([*each]),
    ) -> "Letters":
        """Join parts, which are gone through twice. `join` does so with their symbols."""
        lengths, kinds = zip(*((np.diff(part.starts), part.kinds) for part in parts), strict=True)
        starts = np.cumsum(np.concatenate([[0], *lengths]))
        return cls(join(part.symbols for part in parts), starts, np.maximum.reduce(kinds))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def only(self, texts: Ints) -> "Letters":
        """Give those texts, which are in rising order."""
        if len(texts) == len(self):
            return self
        lengths, stays = np.diff(self.starts), np.zeros(len(self), bool)
        stays[texts] = True
        return Letters(
            self.symbols[np.repeat(stays, lengths)], np.r_[0, np.cumsum(lengths[texts])], self.kinds
        )

    def count(self, phrases: Sequence[str]) -> sparse.csr_array:
        """Give texts × phrases: how often each stands there."""
        if not phrases:
            return sparse.csr_array((len(self), 0), dtype=np.float32)
        codes = np.frombuffer(fold("".join(phrases)).encode("utf-32-le", "surrogatepass"), np.uint32)
        lengths = np.fromiter(map(len, phrases), np.int32, len(phrases))
        spans = Spans(np.cumsum(lengths, dtype=np.int32) - lengths, lengths)
        return count_uses(self, *find_all(self, _narrowed(codes), spans), len(phrases)).matrix()


def _narrowed(codes: Ints) -> Ints:
    return np.where(codes < SYMBOLS, codes, _SURROGATES.start + codes % len(_SURROGATES)).astype(np.uint16)
