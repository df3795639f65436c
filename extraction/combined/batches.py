"""Part the shortlist into batches of whole documents, whose evidence is small enough for the processor's cache."""

from itertools import pairwise

import numpy as np

from extraction.arrays import Floats, Ints
from extraction.combined.survey import Survey

ENTRIES = 2**14


class Batch:
    """The entries of the documents from `first` up to `last`. Each array goes by entry."""

    def __init__(self, survey: Survey, first: int, last: int) -> None:
        self.survey = survey
        self.documents = slice(first, last)
        self.tokens = slice(*survey.words.bounds[[first, last]])
        self.mentions = slice(*survey.mentions.first[[self.tokens.start, self.tokens.stop]])
        self.entries = slice(*survey.shortlist.bounds[[first, last]])
        self.bounds = survey.shortlist.bounds[first : last + 1] - self.entries.start
        """Document → its first entry, both counted within the batch; one more closes the last."""
        self._sizes = np.diff(self.bounds)
        self._own = np.repeat(np.arange(last - first), self._sizes)
        self.document = self._own + first
        self.mention = survey.shortlist.mention[self.entries].astype(np.intp)
        """Its first."""
        self.phrase = survey.mentions.phrase[self.mention].astype(np.intp)
        self.head, self.tail = (tokens.astype(np.intp) for tokens in survey.tokens(self.mention))
        self.spans = survey.spans(self.mention)

    def each(self, values: np.ndarray) -> np.ndarray:
        """Give each entry the value of its document, from those of the batch's documents."""
        return np.repeat(values, self._sizes)

    def total(self, values: np.ndarray) -> Floats:
        """Give each entry the sum of its document's values."""
        return self.each(np.bincount(self._own, values, len(self._sizes)))

    def greatest(self, values: Floats) -> Floats:
        """Give each entry the greatest of its document's values."""
        greatest = np.zeros(len(self._sizes), values.dtype)
        np.maximum.at(greatest, self._own, values)
        return self.each(greatest)

    def entry_of_mentions(self) -> Ints:
        """Give each of the batch's mentions its entry within the batch, or a negative number."""
        return self.survey.shortlist.entry[self.mentions] - np.int32(self.entries.start)


def batch_bounds(survey: Survey) -> list[tuple[int, int]]:
    """Give the `first` and the `last` of each batch."""
    bounds = survey.shortlist.bounds
    cuts = np.searchsorted(bounds, np.arange(ENTRIES, bounds[-1], ENTRIES)).tolist()
    return list(pairwise([0, *cuts, len(survey.corpus)]))
