import random
import re
from collections import defaultdict
from itertools import accumulate, pairwise

import numpy as np
import pytest
import rjieba

from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.papers import maximum_matching, yang_li
from extraction.papers.duplicated_strings import LONGEST, find_duplicated
from extraction.settings import ExtractionSettings
from extraction.text.suffix_index import measure_room


def plain_words(text):
    def match(text, is_word):
        cuts = [0]
        while (start := cuts[-1]) < len(text):
            ends = [end for end in range(start + 2, len(text) + 1) if is_word(text[start:end])]
            cuts.append(max(ends, default=start + 1))
        return cuts

    forward = match(text, rjieba.has_word)
    backward = [len(text) - cut for cut in match(text[::-1], lambda word: rjieba.has_word(word[::-1]))][::-1]
    agreed = set(pairwise(forward)) & set(pairwise(backward))
    inside = {position for start, end in agreed for position in range(start + 1, end)}
    return "".join(c if position in inside else f" {c}" for position, c in enumerate(text)).split()


def words_of(text):
    corpus = Corpus([text])
    starts = maximum_matching.word_starts(corpus, corpus.index.room)
    return "".join(f" {c}" if start else c for c, start in zip(corpus.text, starts, strict=True)).split()


@pytest.mark.parametrize("seed", range(60))
def test_compiled_matching_equals_plain_matching(seed):
    parts = "研究 生 命 起源 大学 活动 中 心 国 人民 共和国 华 和 平 ，"
    text = "".join(random.Random(seed).choices(parts.split(), k=40))
    assert words_of(text) == plain_words(text)


def test_an_ambiguous_stretch_is_left_as_single_characters():
    assert words_of("研究生命起源") == ["研", "究", "生", "命", "起源"]
    assert words_of("經濟發展") == ["經濟", "發展"]


def plain_strings(words, only_stable):
    """One document's (start, length) pairs. A comma is a word that no string holds."""
    offsets = list(accumulate(map(len, words), initial=0))
    places = defaultdict(list)
    for first in range(len(words)):
        for end in range(first + 1, len(words) + 1):
            string = "".join(words[first:end])
            if "," not in string and 2 <= len(string) <= LONGEST:
                padded = [",", *words, ","]
                places[string].append((offsets[first], padded[first], padded[end + 1]))
    strings = {}
    for string, found in places.items():
        starts, *sides = zip(*found, strict=True)
        if len(found) > 1 and all(len(set(side)) > 1 or "," in side for side in sides):
            strings[string] = starts
    taken, selected = set(), set()
    for string in sorted(strings, key=lambda s: (-len(strings[s]) * len(s), -len(s), s)):
        for start in strings[string]:
            if taken.isdisjoint(stretch := range(start, start + len(string))):
                taken.update(stretch)
                selected.add(string)
    return sorted((start, len(s)) for s in (selected if only_stable else strings) for start in strings[s])


@pytest.mark.parametrize("seed", range(100))
@pytest.mark.parametrize("only_stable", [False, True])
def test_compiled_strings_equal_the_definitions(seed, only_stable):
    chance = random.Random(seed)
    letters = "甲乙丙丁"[: chance.randint(1, 4)]
    words = ["".join(chance.choices(letters, k=chance.randint(1, 3))) for _ in range(chance.randint(1, 6))]
    documents = [chance.choices([*words * 4, ",", "停"], k=chance.randint(0, 40)) for _ in range(3)]
    corpus = Corpus(["".join(document) for document in documents])
    word_starts = np.array(
        [i == 0 for words in documents for word in [*words, "\n"] for i in range(len(word))]
    )
    free = measure_room(np.array([c not in ",停\n" for c in corpus.text]))

    found = find_duplicated(corpus, word_starts, free, only_stable)

    expected = [
        (offset + start, length)
        for offset, document in zip(corpus.starts, documents, strict=False)
        for start, length in plain_strings([word.replace("停", ",") for word in document], only_stable)
    ]
    assert list(zip(found.start, found.length, strict=True)) == expected


def test_a_function_word_that_attaches_by_chance_is_unstable():
    corpus = Corpus(["的神经网络，" * 2 + "神经网络，" * 3, "神经网络"])
    found = yang_li.stable_strings(corpus, np.ones(len(corpus.text), bool))
    assert corpus.spell(found.phrases) == ["神经网络"]
    assert found.positions.tolist() == [match.start() for match in re.finditer("神经网络", corpus.text)][:5]


def phrases_of(texts):
    return {phrase.text: phrase for phrase in extract(Corpus(texts), ExtractionSettings("yang-li")).phrases}


def test_a_rare_name_is_found_beside_one_ten_times_as_common():
    texts = ["曹雪芹写小说，读者喜爱曹雪芹。"] * 30 + ["曹雪涛做实验，学生敬重曹雪涛。"] * 3
    assert {text: phrase.frequency for text, phrase in phrases_of(texts).items()} == {
        "曹雪芹": 60,
        "曹雪涛": 6,
    }


def test_sig_is_the_share_of_occurrences_in_documents_that_repeat_the_string():
    found = phrases_of(["熊猫，熊猫，熊猫，今天，今天", "熊猫", *["今天"] * 18])
    assert {text: phrase.sig for text, phrase in found.items()} == {"熊猫": 3 / 4}


def test_the_least_frequency_is_the_papers_at_the_papers_size():
    assert [yang_li.least_frequency(size) for size in (100, 300_000_000)] == [2, 30]
