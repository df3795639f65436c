"""Count many phrases in many texts at once."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter

from ahocorasick_rs import AhoCorasick

from citu.model.query import word_class
from extraction.folding import fold
from extraction.text.spacing import bridge


class PhraseCounter:
    def __init__(self, phrases: Iterable[str], aliases: Mapping[str, str]) -> None:
        """A phrase is also counted where the text has one that `aliases` merges into it."""
        shown = {fold(phrase): phrase for phrase in phrases}
        shown |= {key: shown[fold(main)] for key, main in aliases.items() if fold(main) in shown}
        keys, uses = list(shown), Counter(shown.values())
        self._phrases, self._matcher = list(shown.values()), AhoCorasick(keys)
        self._intricate = {
            index
            for index, key in enumerate(keys)
            if word_class(key[0]) or word_class(key[-1]) or uses[shown[key]] > 1
        }
        """The keys whose matches must be looked at one by one. The others are only counted."""

    def held(self, key: str) -> set[str]:
        """Give the phrases that `count` would, for a text that is folded already, and more quickly."""
        found = self._matcher.find_matches_as_indexes(key, overlapping=True)
        held = set(map(itemgetter(0), found))
        if doubtful := held & self._intricate:
            held -= doubtful
            held.update(
                index
                for index, start, end in found
                if index in doubtful and not (_cuts_word(key, start) or _cuts_word(key, end))
            )
        return set(map(self._phrases.__getitem__, held))

    def held_by(self, texts: Iterable[str]) -> Iterator[set[str]]:
        """Give `held` for each of many texts."""
        from citu.atlas.text.batches import folded  # NumPy is slow to load

        return map(self.held, folded(bridge(text, "") for text in texts))

    def count(self, text: str) -> dict[str, int]:
        """Give phrase → how often the text holds it. AI is not found in SAID."""
        key = fold(bridge(text, ""))
        found = self._matcher.find_matches_as_indexes(key, overlapping=True)
        matches = Counter(map(itemgetter(0), found))
        counts = {self._phrases[index]: n for index, n in matches.items() if index not in self._intricate}
        # One phrase of a merged group may lie inside another, and is then no further mention.
        ends: dict[str, int] = {}
        for index, start, end in found if len(counts) < len(matches) else ():
            if index in self._intricate and not (_cuts_word(key, start) or _cuts_word(key, end)):
                phrase = self._phrases[index]
                if start >= ends.get(phrase, 0):
                    counts[phrase], ends[phrase] = counts.get(phrase, 0) + 1, end
        return counts


def _cuts_word(key: str, place: int) -> bool:
    kind = word_class(key[place]) if 0 < place < len(key) else None
    return kind is not None and kind == word_class(key[place - 1])
