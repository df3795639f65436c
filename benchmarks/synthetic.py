"""python -m benchmarks.synthetic DATA DOCUMENTS > file.jsonl: a synthetic corpus of about 300 characters a document.

Each class of the labelled corpora lends the frequencies with which one word follows another. A document is
a walk on them that often jumps to one of a few words of its own, so it has a subject and repeats no sentence.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import rjieba

from benchmarks.corpora import Labelled, Row

CORPORA = ("news", "abstracts", "news_small")
WORDS, TITLE_WORDS = 175, 8
JUMP = 0.12
"""After each word, the chance of jumping to a word of the document's model, a real document of its class."""
BATCH = 5000


class _Class:
    def __init__(self, texts: list[str]) -> None:
        documents = [rjieba.cut(text.replace("\n", "。")) for text in texts]
        self.vocabulary, self.words = np.unique(
            np.array([w for words in documents for w in words], object), return_inverse=True
        )
        self.starts = np.cumsum([0, *map(len, documents)])
        self.places = np.argsort(self.words, kind="stable")
        self.first_place = np.searchsorted(self.words[self.places], np.arange(len(self.vocabulary) + 1))

    def walk(self, documents: int, chance: np.random.Generator) -> Iterator[list[str]]:
        model = chance.integers(len(self.starts) - 1, size=documents)
        begin, end = self.starts[model], np.minimum(self.starts[model + 1], self.starts[model] + 60)
        steps = [self.words[chance.integers(begin, end)]]
        for _ in range(WORDS - 1):
            place = (
                self.places[chance.integers(self.first_place[steps[-1]], self.first_place[steps[-1] + 1])] + 1
            )
            place = np.where(chance.random(documents) < JUMP, chance.integers(begin, end), place)
            steps.append(self.words[place % len(self.words)])
        yield from self.vocabulary[np.column_stack(steps)].tolist()


def generate(data: Path, documents: int) -> Iterator[Row]:
    texts = defaultdict(list)
    for name in CORPORA:
        corpus = Labelled(data, name)
        for row, text in zip(corpus.answers, corpus.texts, strict=True):
            texts[f"{name}/{row['category']}"].append(text)
    chance = np.random.default_rng(0)
    sizes = np.array([len(own) for own in texts.values()])
    for (name, own), count in zip(
        texts.items(), chance.multinomial(documents, sizes / sizes.sum()), strict=True
    ):
        model = _Class(own)
        for start in range(0, count, BATCH):
            for number, words in enumerate(model.walk(min(BATCH, count - start), chance), start):
                title, text = "".join(words[:TITLE_WORDS]), "".join(words[TITLE_WORDS:])
                yield {"id": f"{name}/{number}", "title": title, "text": text, "category": name}


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for generated in generate(Path(sys.argv[1]), int(sys.argv[2])):
        print(json.dumps(generated, ensure_ascii=False))
