import math
import random
import re

import numpy as np
import pytest

from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.papers import ong_chen
from extraction.settings import ExtractionSettings


def plain_ong_chen(text, total, frequency_threshold, mi_threshold, metric):
    """Section B's pseudo-code on a string, in which a removed character becomes a comma."""

    def freq(pattern):
        return len(re.findall(f"(?={pattern})", text))

    def mutual_info(pattern):
        if metric == "log":
            return math.log2(total * freq(pattern) / (freq(pattern[:-1]) * freq(pattern[1:])))
        return freq(pattern) / (freq(pattern[:-1]) + freq(pattern[1:]) - freq(pattern))

    phrases = []
    for length in range(max(map(len, text.split(","))), 1, -1):
        changed = True
        while changed:
            changed = False
            patterns = {
                chunk[i : i + length] for chunk in text.split(",") for i in range(len(chunk) - length + 1)
            }
            for pattern in sorted(patterns, key=lambda pattern: (-freq(pattern), pattern)):
                if freq(pattern) > frequency_threshold and mutual_info(pattern) > mi_threshold:
                    phrases.append((pattern, [match.start() for match in re.finditer(pattern, text)]))
                    text = text.replace(pattern, "," * length)
                    changed = True
    return phrases


@pytest.mark.parametrize("seed", range(150))
@pytest.mark.parametrize(("metric", "scale"), [("jaccard", 1), ("log", 5)])
def test_the_compiled_extraction_equals_the_pseudo_code(seed, metric, scale):
    chance = random.Random(seed)
    letters = "甲乙丙丁戊己"[: chance.randint(1, 6)]
    words = ["".join(chance.choices(letters, k=chance.randint(1, 7))) for _ in range(chance.randint(1, 8))]
    text = "".join(chance.choices([*words, ",", "的"], k=chance.randint(1, 70)))
    thresholds = chance.randint(1, 3), scale * chance.choice([0.0, 0.1, 0.3, 0.6, 0.9]), metric
    corpus = Corpus([text])

    found = ong_chen.extract(corpus, np.array([c == "的" for c in corpus.text]), *thresholds)

    places = [found.positions[found.mentioned == phrase].tolist() for phrase in range(len(found.phrases))]
    expected = plain_ong_chen(text.replace("的", ","), len(text.replace(",", "")), *thresholds)
    assert list(zip(corpus.spell(found.phrases), places, strict=True)) == expected


def phrases_of(*texts, **switches):
    found = extract(Corpus(texts), ExtractionSettings("ong-chen", **switches))
    return {phrase.text: phrase for phrase in found.phrases}


def test_the_papers_example_gives_one_phrase_and_none_of_its_parts():
    found = phrases_of("人工智慧\n" * 50)
    assert list(found) == ["人工智慧"]
    assert (found["人工智慧"].frequency, found["人工智慧"].mi) == (50, 1.0)


def test_a_shorter_phrase_that_also_stands_alone_is_found():
    assert set(phrases_of("人工智慧\n" * 50 + "智慧\n" * 10)) == {"人工智慧", "智慧"}


def test_a_phrase_may_be_as_long_as_its_chunk():
    passage = "".join(random.Random(0).choices("山水风云花鸟鱼虫日月星辰", k=5000))
    assert list(phrases_of(f"{passage}。" * 3)) == [passage]


def test_stop_words_cut_phrases_but_not_the_nouns_that_hold_them():
    assert set(phrases_of("就业政策的目的。" * 5)) == {"就业政策", "目的"}


def test_both_scripts_count_as_one_and_each_document_keeps_its_own():
    found = extract(Corpus(["神經網絡", "神经网络", "神经网络"]), ExtractionSettings("ong-chen"))
    assert [(phrase.text, phrase.documents) for phrase in found.phrases] == [("神经网络", 3)]
    assert [keys[0].text for keys in found.keyphrases] == ["神經網絡", "神经网络", "神经网络"]


def test_the_log_ratio_finds_the_papers_example_too():
    found = phrases_of("人工智慧\n" * 50, metric="log")
    assert [(text, phrase.mi) for text, phrase in found.items()] == [
        ("人工智慧", math.log2(200 * 50 / 50**2))
    ]


def test_without_stop_words_a_phrase_may_hold_one():
    assert set(phrases_of("就业政策的目的。" * 5, stop_list=False)) == {"就业政策的目的"}
