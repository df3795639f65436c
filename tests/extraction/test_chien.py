import random
from collections import Counter

import numpy as np
import pytest

from extraction.corpus import Corpus
from extraction.papers import chien


def plain_chien(text, frequency_threshold, mi_threshold):
    freq = Counter(
        chunk[start:end]
        for chunk in text.split(",")
        for start in range(len(chunk))
        for end in range(start + 1, len(chunk) + 1)
    )
    frequent = [pattern for pattern in freq if freq[pattern] > frequency_threshold and len(pattern) > 1]
    parts = {part for c in frequent for part in (c[:-1], c[1:]) if freq[c] > 0.75 * freq[part]}
    cohesive = {c for c in frequent if freq[c] / (freq[c[:-1]] + freq[c[1:]] - freq[c]) > mi_threshold}
    included = {c for c in cohesive - parts if len(c) <= chien.LONGEST}
    return {
        c: freq[c]
        for c in included
        if not any(part in included and freq[c] < 0.25 * freq[part] for part in (c[:-1], c[1:]))
    }


def counts(text, *thresholds, common_words=()):
    corpus = Corpus([text])
    found = chien.extract(corpus, np.array([c == "停" for c in corpus.text]), *thresholds, common_words)
    return dict(zip(corpus.spell(found.phrases), found.frequency.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(150))
def test_the_compiled_rules_equal_the_plain_ones(seed):
    chance = random.Random(seed)
    letters = "甲乙丙丁戊己"[: chance.randint(1, 6)]
    words = ["".join(chance.choices(letters, k=chance.randint(1, 7))) for _ in range(chance.randint(1, 8))]
    text = "".join(chance.choices([*words, ",", "停"], k=chance.randint(0, 70)))
    thresholds = chance.randint(1, 3), chance.choice([0.0, 0.1, 0.3, 0.6])
    assert counts(text, *thresholds) == plain_chien(text.replace("停", ","), *thresholds)


def test_nothing_is_removed_so_a_phrase_also_counts_inside_a_longer_one():
    assert counts("人工智慧," * 10 + "智慧," * 10, 2, 0.1) == {"人工智慧": 10, "智慧": 20}


def test_backtracking_withdraws_a_word_with_a_chance_neighbour():
    assert counts("的问题," * 3 + "问题," * 12, 2, 0.1) == {"问题": 15}


def test_a_common_word_is_no_phrase_but_cuts_none():
    assert set(counts("我们,我们的祖国," * 3, 2, 0.1, common_words=["我们"])) == {"我们的祖国"}
