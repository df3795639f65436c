"""The default method's compiled counting, against the same in plain Python."""

import math
import random
import re
from collections import Counter

import numpy as np
import pytest

from extraction.combined.evidence import weigh
from extraction.combined.new_words import _ranks
from extraction.combined.survey import survey
from extraction.corpus import Corpus
from extraction.keyphrases import best_uses
from extraction.loops.hash_table import number_keys
from extraction.methods import extract
from extraction.text.symbols import Spans
from extraction.vectors import CHARACTER_WEIGHT, RARITY, describe

pytestmark = pytest.mark.parametrize("seed", range(10))
NOUNS = ["经济", "市场", "技术", "城市", "医院", "网络"]


def documents_of(seed):
    """Lists of clauses, each a list of words. Three documents are too few for any boilerplate."""
    chance = random.Random(seed)
    return [
        [chance.sample(NOUNS, chance.randint(1, 3)) for _ in range(chance.randint(2, 6))] for _ in range(3)
    ]


def corpus_of(documents):
    return Corpus(["\n" + "，".join(map("".join, clauses)) for clauses in documents])


def test_keys_are_numbered_as_a_dictionary_would(seed):
    keys = np.random.default_rng(seed).integers(1, 5000, 20_000, np.uint64)
    numbers = {}
    expected = [numbers.setdefault(key, len(numbers)) for key in keys.tolist()]
    numbered, firsts = number_keys(keys)
    assert numbered.tolist() == expected
    assert keys[firsts].tolist() == list(numbers)


def test_the_best_uses_are_the_head_of_a_stable_sort(seed):
    scores = np.random.default_rng(seed).integers(0, 9, 60).astype(np.float32)
    parts = [range(0, 2), range(2, 2), range(2, 60)]
    expected = [
        use for part in parts for use in sorted(part, key=lambda use: -scores[use])[:5] if scores[use]
    ]
    assert best_uses(np.array([0, 2, 2, 60], np.int32), scores, 5).tolist() == expected


def test_the_index_counts_a_string_as_a_search_does(seed):
    corpus = Corpus(["".join(random.Random(seed).choices("山水风，", k=120))])
    for match in re.finditer("[^，\n]{1,3}", corpus.text):
        ranks = _ranks(corpus, Spans(np.array([match.start()]), np.array([len(match[0])])))
        assert ranks.length.tolist() == [len(re.findall(f"(?={match[0]})", corpus.text))]


def test_a_candidates_counts_are_those_of_its_runs_of_words(seed):
    surveyed = survey(corpus_of(documents_of(seed)), papers=())
    tokens = surveyed.corpus.spell(surveyed.words.tokens)
    runs, whole = [Counter() for _ in range(3)], Counter()
    for counts, begin, end in zip(runs, surveyed.words.bounds, surveyed.words.bounds[1:], strict=False):
        for clause in re.split("[，\n]", " ".join(tokens[begin:end])):
            words = clause.split()
            counts.update("".join(words[i:j]) for j in range(len(words) + 1) for i in range(j))
            whole["".join(words)] += 1
    evidence, texts = weigh(surveyed), surveyed.corpus.spell(surveyed.spans(surveyed.shortlist.mention))

    assert sorted(zip(surveyed.document, texts, strict=True)) == [
        (d, t) for d in range(3) for t in sorted(runs[d])
    ]
    for entry, (document, text) in enumerate(zip(surveyed.document, texts, strict=True)):
        counts = [counts[text] for counts in runs]
        expected = {
            "count": counts[document],
            "frequency": sum(counts),
            "documents": sum(map(bool, counts)),
            "sig": sum(count for count in counts if count > 1) / sum(counts),
            "free_overall": whole[text] / sum(counts),
        }
        assert {name: evidence[name][entry] for name in expected} == pytest.approx(expected)


def test_character_features_are_tf_idf(seed):
    documents = documents_of(seed)
    corpus = corpus_of(documents)
    features = describe(corpus, extract(corpus))
    counts = [Counter("".join(map("".join, clauses))) for clauses in documents]
    holders = Counter(character for own in counts for character in own)
    for own, row in zip(counts, features.vectors.whole().toarray(), strict=True):
        plain = {
            c: (1 + math.log(n)) * (1 + math.log(4 / (1 + holders[c]))) ** RARITY
            for c, n in own.items()
            if holders[c] > 1
        }
        found = {
            name[1:]: value
            for name, value in zip(features.vectors.names, row, strict=True)
            if name[0] == "c" and value
        }
        length = math.hypot(*plain.values()) * (1 + len(own)) / (1 + len(plain))
        assert found == pytest.approx({c: CHARACTER_WEIGHT * value / length for c, value in plain.items()})
