"""Count many phrases in many texts at once."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ahocorasick_rs import AhoCorasick

from citu.model.query import word_class
from extraction.folding import fold


class PhraseCounter:
    def __init__(self, phrases: Iterable[str], aliases: Mapping[str, str]) -> None:
        """A phrase is also counted where the text has one that `aliases` merges into it."""
        shown = {fold(phrase): phrase for phrase in phrases}
        shown |= {key: shown[fold(main)] for key, main in aliases.items() if fold(main) in shown}
        self._phrases = list(shown.values())
        self._matcher = AhoCorasick(list(shown))

    def count(self, text: str) -> Counter[str]:
        """Give phrase → how often the text holds it. AI is not found in SAID."""
        key = fold(text)
        found = self._matcher.find_matches_as_indexes(key, overlapping=True)
        # One phrase of a merged group may lie inside another, and is then no further mention.
        ends: dict[str, int] = {}
        counts: Counter[str] = Counter()
        for index, start, end in found:
            phrase = self._phrases[index]
            if start >= ends.get(phrase, 0) and not (_cuts_word(key, start) or _cuts_word(key, end)):
                counts[phrase] += 1
                ends[phrase] = end
        return counts


def _cuts_word(key: str, place: int) -> bool:
    if not 0 < place < len(key) or key[place] > "ɏ":
        return False
    return (kind := word_class(key[place])) is not None and kind == word_class(key[place - 1])
