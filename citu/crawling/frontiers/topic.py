"""A focused crawl's topic: the user's keywords, and the key phrases and vocabulary of its seeds."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache

import rjieba
import wordfreq
from ahocorasick_rs import AhoCorasick

from extraction.corpus import Corpus
from extraction.folding import fold
from extraction.methods import extract

WORD_WEIGHT = 0.5
"""Of a word beside the phrase that holds it: a headline seldom repeats a whole phrase."""
TERM_LENGTH = 2
"""Characters in a usual Chinese word."""
SEED_LENGTH = 20_000
"""Characters read of a seed. A book has told its topic by then, and the crawl waits meanwhile."""
FITTING = 0.25
"""The share of the read texts, those most like the seeds, from which the topic learns."""
RARE = 1e-6
"""The share of everyday text at which wordfreq's small list ends."""

_HAN = re.compile("[\u3400-\u9fff]")


class Topic:
    """The crawler's `Scorer`."""

    def __init__(self, keywords: Sequence[str]) -> None:
        split = (word for keyword in keywords for word in re.split(r"[,、;]", fold(keyword)))
        self._keywords = _terms(word.strip() for word in split if word.strip())
        # The first extraction may compile for a minute, which must not fall among open requests.
        self.learn(["词图\n词图从网页中找出关键短语。"])
        self.learn([])

    def learn(self, seeds: Sequence[str], read: Sequence[str] = ()) -> None:
        """Take the topic from the keywords, with equal weight from the seeds, and as much again from what fits.

        A few seeds have a few dozen key phrases, which most headlines on their topic lack. So the words
        and characters that set the seeds apart from everyday Chinese count too, as in the map's vectors.
        Which of the read texts fit is judged by the keywords and seeds alone, so that the topic does not wander.
        """
        texts = [text[:SEED_LENGTH] for text in seeds]
        found = extract(Corpus(texts)).keyphrases if texts else []
        phrases = _terms(fold(phrase.text) for document in found for phrase in document)
        given = _sum([_sum([phrases, *_vocabulary(texts)]), self._keywords])
        self._match(given)
        ranked = sorted(((self.similarity(text), text) for text in read), reverse=True)
        if fitting := [text for similarity, text in ranked[: round(FITTING * len(ranked))] if similarity]:
            self._match(_sum([given, _sum(_vocabulary(fitting))]))

    def _match(self, weights: Mapping[str, float]) -> None:
        self._weights = list(weights.values())
        self._matcher = AhoCorasick(list(weights))

    def similarity(self, text: str) -> float:
        """The cosine of the topic and the text's terms, each weighed by the root of its count.

        The length of that vector is the root of the text's number of words, so nothing needs cutting.
        """
        key = fold(text)
        matches = self._matcher.find_matches_as_indexes(key, overlapping=True)
        counts = Counter(term for term, start, end in matches if _stands_alone(key, start, end))
        product = sum(self._weights[term] * math.sqrt(count) for term, count in counts.items())
        return product and min(product / math.sqrt(len(text) / TERM_LENGTH), 1.0)


def _vocabulary(texts: Sequence[str]) -> list[dict[str, float]]:
    """Weigh the words, and the characters, that these texts use more than everyday Chinese does."""
    folded = [fold(text[:SEED_LENGTH]) for text in texts]
    return [
        _sum(
            _unusual([word for word in rjieba.cut(text) if len(word) > 1], _word_shares()) for text in folded
        ),
        _sum(_unusual(_HAN.findall(text), _character_shares()) for text in folded),
    ]


def _terms(phrases: Iterable[str]) -> dict[str, float]:
    weights: dict[str, float] = defaultdict(float)
    for phrase in phrases:
        weights[phrase] += 1
        for word in rjieba.cut(phrase):
            if word != phrase and len(word) > 1 and word.isalpha():
                weights[word] += WORD_WEIGHT
    return _unit(weights)


def _unusual(terms: Sequence[str], everyday: Mapping[str, float]) -> dict[str, float]:
    """Those that are commoner here than in everyday text, by the log of how much."""
    return _unit(
        {
            term: math.log(ratio) * math.log1p(count)
            for term, count in Counter(terms).items()
            if term.isalpha() and (ratio := count / len(terms) / max(everyday.get(term, 0), RARE)) > 1
        }
    )


def _word_shares() -> Mapping[str, float]:
    return wordfreq.get_frequency_dict("zh", "small")


@cache
def _character_shares() -> Mapping[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in _word_shares().items():
        for character in word:
            shares[character] += share
    total = sum(shares.values())
    return {character: share / total for character, share in shares.items()}


def _sum(vectors: Iterable[Mapping[str, float]]) -> dict[str, float]:
    total: dict[str, float] = defaultdict(float)
    for vector in vectors:
        for term, weight in vector.items():
            total[term] += weight
    return _unit(total)


def _unit(weights: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items()}


def _stands_alone(text: str, start: int, end: int) -> bool:
    """AI is not found in Taiwan."""
    return not any(
        pair.isascii() and pair.isalpha()
        for edge in (start, end)
        if len(pair := text[max(edge - 1, 0) : edge + 1]) == 2
    )
