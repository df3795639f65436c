"""List the texts that a build places: the documents themselves, or their passages."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from citu.atlas.passages.cutting import character_pairs
from citu.atlas.passages.numbering import numbered
from citu.atlas.writing import StoredCut
from citu.build.before_build import Input
from citu.model.document import Document
from citu.model.passages import Unit
from extraction.duplicates import originals_among
from extraction.text.genres import is_message

SHARED = 0.5
"""A reprint's passage repeats the one of the original that has more than this share of its character pairs."""


@dataclass(frozen=True)
class Dots:
    unit: Unit
    numbers: list[int]
    digests: list[str]
    """Those of their documents."""
    texts: Sequence[str]
    """Those to analyse, which leave out the passages that are known to repeat another."""
    text_of: list[int] | range
    """Index in `numbers` → index in `texts`."""
    firsts: list[int] | range
    """Index in `texts` → the first index in `numbers` that has it."""
    excluded: set[int]
    cuts: list[StoredCut] = field(default_factory=list)

    def identities(self) -> tuple[list[int], list[str]]:
        """Give the number and the digest of each of the `texts`."""
        return [self.numbers[first] for first in self.firsts], [self.digests[first] for first in self.firsts]


def dots_of(given: Input, unit: Unit) -> Dots:
    if unit == "document":
        each = range(len(given.numbers))
        return Dots(unit, given.numbers, given.digests, given.texts, each, each, given.excluded)
    wholes = list(given.texts)
    cuts, originals = [], originals_among(wholes).tolist()
    for place, (number, digest, full_text) in enumerate(
        zip(given.numbers, given.digests, wholes, strict=True)
    ):
        original = None if originals[place] == place else given.numbers[originals[place]]
        cuts.append(StoredCut(number, digest, original, numbered(number, full_text.partition("\n")[2], unit)))
    excluded = given.excluded_passages([number for cut in cuts for number in cut.stretches])
    digests, text_of = [], []
    numbers: list[int] = []
    firsts: list[int] = []
    texts: list[str] = []
    known: dict[str, int] = {}
    own: list[list[int]] = []  # each document's indices in `texts`
    for cut, full_text, first in zip(cuts, wholes, originals, strict=True):
        title, _, text = full_text.partition("\n")
        # Many people may write the same sentence, but an article that has another's has copied it.
        document, may_repeat = Document(text, title), not is_message(full_text)
        models = _Models({index: texts[index] for index in own[first]} if cut.duplicate_of else {})
        own.append([])
        for number, stretch in cut.stretches.items():
            if number in excluded:
                continue
            words = document.part(*stretch).full_text
            index = known.get(words) if may_repeat else None
            if index is None and (index := models.closest(words)) is None:
                index = len(texts)
                texts.append(words)
                firsts.append(len(numbers))
            if may_repeat:
                known[words] = index
            own[-1].append(index)
            numbers.append(number)
            digests.append(cut.digest)
            text_of.append(index)
    return Dots(unit, numbers, digests, texts, text_of, firsts, given.excluded | excluded, cuts)


class _Models:
    """The passages of a reprint's original. A byline more or less can shift the reprint's cuts."""

    def __init__(self, texts: dict[int, str]) -> None:
        self._texts = texts
        self._holders: dict[str, list[int]] | None = None

    def closest(self, text: str) -> int | None:
        if not self._texts:
            return None
        if self._holders is None:
            self._holders = {}
            for index, model in self._texts.items():
                for pair in character_pairs(model):
                    self._holders.setdefault(pair, []).append(index)
        pairs = character_pairs(text)
        shared = Counter(index for pair in pairs for index in self._holders.get(pair, ()))
        best = max(sorted(shared), key=shared.__getitem__, default=None)
        return best if best is not None and shared[best] > SHARED * len(pairs) else None
