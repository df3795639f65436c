"""What a method found, and the same counted by document."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.corpus import Corpus
from extraction.loops.hash_table import keys_of, number_keys
from extraction.loops.stretches import cover
from extraction.occurrences.coded import Coded
from extraction.text.symbols import Spans


@dataclass(frozen=True)
class Findings:
    phrases: Spans
    """Phrase → one place where it stands."""
    positions: Ints
    """Mention → where it starts, in rising order."""
    mentioned: Ints
    """Mention → its phrase."""
    mi: Floats
    """Phrase → its mutual information when it was extracted, or NaN."""
    sig: Floats | None = None
    """Phrase → Yang and Li's SIG, or NaN. Only their method gives it."""

    @classmethod
    def at(cls, corpus: Corpus, positions: Ints, lengths: Ints) -> "Findings":
        """Mentions with the same text become one phrase."""
        mentioned, firsts = number_keys(keys_of(corpus.symbols, positions, lengths))
        phrases = Spans(positions[firsts], lengths[firsts])
        return cls(phrases, positions, mentioned, np.full(len(firsts), np.nan, np.float32))

    @property
    def frequency(self) -> Ints:
        """Phrase → its mentions."""
        return np.bincount(self.mentioned, minlength=len(self.phrases))

    def only(self, passed: Flags) -> "Findings":
        """The phrases that passed, numbered anew."""
        mentions = passed[self.mentioned]
        mentioned = (np.cumsum(passed, dtype=np.int32) - 1)[self.mentioned[mentions]]
        sig = None if self.sig is None else self.sig[passed]
        return Findings(self.phrases[passed], self.positions[mentions], mentioned, self.mi[passed], sig)


def joined(found: Findings, given: Findings) -> Findings:
    """A method's phrases, followed by others that carry no evidence."""
    if not len(given.phrases):
        return found
    positions = np.concatenate([found.positions, given.positions])
    mentioned = np.concatenate([found.mentioned, given.mentioned + len(found.phrases)])
    order = np.argsort(positions, kind="stable")
    starts = np.concatenate([found.phrases.start, given.phrases.start])
    lengths = np.concatenate([found.phrases.length, given.phrases.length])
    unknown = np.full(len(given.phrases), np.nan)
    sig = None if found.sig is None else np.concatenate([found.sig, unknown])
    mi = np.concatenate([found.mi, unknown])
    return Findings(Spans(starts, lengths), positions[order], mentioned[order], mi, sig)


def covered(corpus: Corpus, found: Findings) -> Flags:
    """Position → whether it lies in a mention."""
    return cover(len(corpus.symbols), found.positions, found.phrases.length[found.mentioned])


@dataclass(frozen=True)
class Uses:
    """One entry, a use, for each document and each phrase mentioned in it."""

    bounds: Ints
    """Document → its first use; one more entry closes the last."""
    phrase: Ints
    count: Ints
    first: Ints
    """Use → the position of its first mention."""
    phrases: int

    @property
    def document(self) -> Ints:
        return np.repeat(np.arange(len(self.bounds) - 1, dtype=np.int32), np.diff(self.bounds))

    @property
    def frequency(self) -> Ints:
        """Phrase → its mentions."""
        return np.bincount(self.phrase, self.count, self.phrases).astype(np.int64)

    @property
    def documents(self) -> Ints:
        """Phrase → the documents that mention it."""
        return np.bincount(self.phrase, minlength=self.phrases)

    def matrix(self) -> sparse.csr_array:
        """Documents × phrases: how often each is mentioned."""
        shape = (len(self.bounds) - 1, self.phrases)
        return sparse.csr_array(
            (self.count.astype(np.float32), self.phrase.copy(), self.bounds.copy()), shape
        )


def count_uses(corpus: Coded, positions: Ints, mentioned: Ints, phrases: int) -> Uses:
    positions, mentioned = (np.ascontiguousarray(part, np.int32) for part in (positions, mentioned))
    bounds = np.searchsorted(positions, corpus.starts.astype(np.int32))
    use_bounds, columns = np.zeros(len(bounds), np.int32), np.empty((3, len(positions)), np.int32)
    _count_uses(bounds, positions, mentioned, np.full(phrases, -1, np.int32), use_bounds, *columns)
    phrase, count, first = columns[:, : use_bounds[-1]]
    return Uses(use_bounds, phrase, count, first, phrases)


@compiled
def _count_uses(
    bounds: Ints, positions: Ints, mentioned: Ints, latest_use: Ints,
    use_bounds: Ints, phrase: Ints, count: Ints, first: Ints,
) -> None:  # fmt: skip
    uses = 0
    for document in range(len(bounds) - 1):
        for mention in range(bounds[document], bounds[document + 1]):
            use = latest_use[mentioned[mention]]
            if use < use_bounds[document]:
                use = latest_use[mentioned[mention]] = uses
                phrase[use], count[use], first[use] = mentioned[mention], 0, positions[mention]
                uses += 1
            count[use] += 1
        use_bounds[document + 1] = uses
