import random
from itertools import pairwise

import numpy as np
import pytest

from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.occurrences.findings import Findings
from extraction.papers.distribution_filter import COPIED, LEAST_CONTEXT, PASSAGE, well_distributed
from extraction.settings import ExtractionSettings

NOTICE = "稿件版权归原作者，违者必究，未经书面许可的转载属侵权，违者必究，欢迎读者来信指正。"


def phrases_of(*texts, **switches):
    found = extract(Corpus(texts), ExtractionSettings("ong-chen", **switches))
    return {phrase.text for phrase in found.phrases}


def filler(seed, size):
    """Characters from a block so large and so rare that no pair recurs."""
    return "".join(map(chr, random.Random(seed).choices(range(0x3400, 0x4DB0), k=size)))


def plain_passes(text, starts, length, threshold):
    width = max(PASSAGE - length, LEAST_CONTEXT)
    rows = [(a, b) for a, b in pairwise(starts) if b - a < length + width and text.startswith(text[a:b], b)]
    seen, lines = set(), []
    for start in starts:
        left = text[:start].split("\n")[-1][-width:]
        right = text[start + length :].split("\n")[0][:width]
        contexts = {(side, context) for side, context in enumerate([left, right]) if len(context) == width}
        if any(start in row for row in rows):
            contexts = set()
        if not contexts & seen:
            seen |= contexts
            lines.append(text.count("\n", 0, start))
    return len(lines) > threshold and (len(set(lines)) > 1 or len(lines) * COPIED > len(starts))


@pytest.mark.parametrize("seed", range(100))
def test_the_compiled_filter_equals_the_plain_one(seed):
    chance = random.Random(seed)
    passages = ["".join(chance.choices("甲乙丙丁戊己，", k=chance.randint(1, 40))) for _ in range(3)]
    corpus = Corpus(["".join(chance.choices([*passages, "\n"], k=12))])
    length, threshold = chance.choice([2, 3, 15]), chance.randint(1, 3)
    starts = np.arange(len(corpus.text) - length, dtype=np.int32)
    found = Findings.at(corpus, starts, np.full(len(starts), length, np.int32))

    places = [starts[found.mentioned == phrase].tolist() for phrase in range(len(found.phrases))]
    expected = [plain_passes(corpus.text, each, length, threshold) for each in places]
    assert well_distributed(corpus, found, threshold).tolist() == expected


@pytest.mark.parametrize(
    "texts",
    [
        [NOTICE * 9],
        [f"{NOTICE}\n" * 9],
        [filler(n, 30) + "。" + NOTICE + filler(n + 9, 30) for n in range(1, 9)],
    ],
    ids=["one line", "many lines", "inside other texts"],
)
def test_a_repeated_passage_with_stop_words_and_punctuation_yields_none_of_its_pieces(texts):
    assert "欢迎读者来信指正" in phrases_of(*texts, filters=False)
    assert phrases_of(*texts) == set()


def test_a_single_document_passes_the_distribution_filter():
    assert phrases_of("".join(f"{filler(n, 20)}，量子纠缠，" for n in range(4))) == {"量子纠缠"}


def sprinkled(words, times, among):
    return "".join(
        f"{filler(f'{word}{n}', among // times)}，{word}，" for word in words for n in range(times)
    )


def test_an_everyday_word_is_dropped_unless_the_corpus_dwells_on_it():
    seldom = sprinkled(["问题", "量子纠缠"], 3, among=1000)
    assert phrases_of(seldom, filters=False) == {"问题", "量子纠缠"}
    assert phrases_of(seldom) == {"量子纠缠"}
    assert phrases_of(sprinkled(["问题"], 30, among=300)) == {"问题"}


def test_the_users_texts_replace_the_listed_frequencies():
    text = sprinkled(["问题", "量子纠缠"], 3, among=1000)
    assert phrases_of(text, general_texts=["量子糾纏，又见量子糾纏"]) == {"问题"}
