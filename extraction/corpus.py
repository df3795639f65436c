"""The texts with all that several methods need to know of them, each found when it is first asked for."""

import copy
from functools import cached_property

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.text.boilerplate import mark_boilerplate
from extraction.text.characters import Kind
from extraction.text.suffix_index import SuffixIndex, index_suffixes
from extraction.text.symbols import JoinedTexts
from extraction.text.word_starts import find_word_starts


class Corpus(JoinedTexts):
    def select(self, documents: Ints) -> "Corpus":
        """Those documents, in that order. What is boilerplate among all stays so."""
        stretches = list(map(slice, self.starts[documents].tolist(), self.starts[documents + 1].tolist()))
        chosen = copy.copy(self)
        for name in ("index", "title_ends", "word_starts"):
            vars(chosen).pop(name, None)
        chosen.starts = np.cumsum([0, *np.diff(self.starts)[documents]])
        chosen.text, chosen.simplified = (
            "".join(text[part] for part in stretches) for text in (self.text, self.simplified)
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
    def index(self) -> SuffixIndex:
        """The suffixes of the chunks that punctuation and Latin words leave (Ong and Chen, section F)."""
        kept = np.where(self.kinds >= Kind.HAN, np.arange(len(self.kinds)), 0).astype(self.symbols.dtype)
        return index_suffixes(kept[self.symbols])
