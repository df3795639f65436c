"""The texts with all that several methods need to know of them, each found when it is first asked for."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Self

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.loops.threads import begun
from extraction.text.boilerplate import Recurring, find_recurring, mark_boilerplate
from extraction.text.characters import Kind
from extraction.text.clauses import Clauses, find_clauses
from extraction.text.refrains import Refrains, find_refrains
from extraction.text.suffix_index import SuffixIndex, index_suffixes
from extraction.text.suffix_sorting import renumbered, sort_suffixes
from extraction.text.symbols import JoinedTexts
from extraction.text.word_starts import find_word_starts


class Corpus(JoinedTexts):
    _BY_POSITION = (*JoinedTexts._BY_POSITION, "word_starts")

    @cached_property
    def clauses(self) -> Clauses:
        return find_clauses(self)

    @cached_property
    def recurring(self) -> Recurring:
        return find_recurring(self, self.clauses)

    @cached_property
    def boilerplate(self) -> Flags:
        """Position → whether it is a byline, a disclaimer or markup."""
        return mark_boilerplate(self, self.recurring)

    @cached_property
    def refrains(self) -> Refrains:
        """The clauses that many short texts share."""
        return find_refrains(self, self.clauses, self.boilerplate)

    @cached_property
    def word_starts(self) -> Flags:
        """Position → whether a word begins there."""
        return find_word_starts(self)

    @property
    def in_chunks(self) -> Flags:
        """Symbol → whether it is of the chunks that punctuation and Latin words leave (Ong and Chen, section F)."""
        return self.kinds >= Kind.HAN

    @cached_property
    def index(self) -> SuffixIndex:
        sorting = vars(self).pop("_sorting", None) or partial(sort_suffixes, self.symbols, self.in_chunks)
        return index_suffixes(self.symbols, self.in_chunks, sorting())

    def begin_index(self) -> None:
        """Sort the suffixes, which takes longest, on another core from now on."""
        self._sorting = begun(partial(sort_suffixes, self.symbols, self.in_chunks))

    def only(self, documents: Ints) -> Self:
        fewer = super().only(documents)
        if fewer is not self and (sorting := vars(self).get("_sorting")):
            fewer._sorting = partial(_sorted_within, sorting, self.within(documents))
        return fewer


def _sorted_within(sorting: Callable[[], Ints], kept: Flags) -> Ints:
    place = np.cumsum(kept, dtype=np.int32)
    place *= kept
    place -= 1
    return renumbered(sorting(), place)
