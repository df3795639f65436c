import random

import pytest

from citu import sample
from extraction.corpus import Corpus
from extraction.duplicates import copies_among, find_originals, sketch

TEXTS = [f"{story.title}\n{story.text}" for story in sample.articles()]


def originals(texts):
    return find_originals(texts, sketch(Corpus(texts))).tolist()


def test_reprints_point_to_the_first_and_distinct_articles_to_themselves():
    reprints = [TEXTS[3], "【转载】" + TEXTS[5].replace("，", ",") + "（完）"]
    assert originals(TEXTS + reprints) == [*range(len(TEXTS)), 3, 5]


def test_reprints_of_given_articles_are_told_from_reprints_of_others():
    texts = [f"转载：{TEXTS[0]}", TEXTS[2], TEXTS[2], TEXTS[1]]
    assert copies_among(texts, TEXTS[:2]) == [True, False, False, True]
    assert copies_among(texts, []) == [False] * 4


def test_a_shared_disclaimer_makes_no_duplicates():
    assert originals([f"{text[:40]}\n{TEXTS[0]}{TEXTS[1]}" for text in TEXTS[2:60]]) == list(range(58))


@pytest.mark.parametrize("seed", range(20))
def test_the_sketches_agree_with_the_plain_resemblance(seed):
    chance = random.Random(seed)
    one = [chr(0x5000 + chance.randrange(300)) for _ in range(400)]
    other = list(one)
    for place in chance.sample(range(400), chance.choice([0, 2, 4, 25, 60])):
        other[place] = "山"
    shingles = [{tuple(text[start : start + 4]) for start in range(397)} for text in (one, other)]
    resemblance = len(shingles[0] & shingles[1]) / len(shingles[0] | shingles[1])
    assert originals(["".join(one), "".join(other)]) == [0, 0 if resemblance > 0.8 else 1]
