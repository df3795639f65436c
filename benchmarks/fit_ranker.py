"""python -m benchmarks.fit_ranker DATA: fit extraction/combined/ranker.json to the keywords of `abstracts`."""

import json
import sys
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

import extraction.combined
from benchmarks.corpora import Labelled, Row
from citu.model.document import Document
from extraction.arrays import Flags, Floats, Ints
from extraction.combined.evidence import Survey, weigh
from extraction.combined.survey import PAPERS, survey
from extraction.corpus import Corpus
from extraction.folding import fold

DEPTH, TREES = 5, 200
SETTINGS = {
    "objective": "binary",
    "learning_rate": 0.1,
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "min_data_in_leaf": 100,
    "feature_fraction": 0.5,
    "lambda_l2": 20,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}
SMALLER = ((400, 1600), (30, 600), (1, 300))
"""The ranker also learns from smaller corpora: their size, and how many documents go into them in all."""


@dataclass(frozen=True)
class Lesson:
    """One corpus made of labelled documents."""

    surveyed: Survey
    evidence: dict[str, Floats]
    document: Ints
    """Entry → its index among the labelled documents."""
    is_keyword: Flags


def lessons(rows: Sequence[Row], papers: Collection[str] = PAPERS) -> Iterator[Lesson]:
    """The whole corpus first, then smaller ones, every third without titles."""
    yield _lesson(rows, np.arange(len(rows)), True, papers)
    chance = np.random.default_rng(0)
    for size, total in SMALLER:
        for number, part in enumerate(chance.permutation(len(rows))[:total].reshape(-1, size)):
            yield _lesson(rows, part, number % 3 > 0, papers)


def _lesson(rows: Sequence[Row], part: Ints, titled: bool, papers: Collection[str]) -> Lesson:
    texts = [Document(rows[index]["text"], rows[index]["title"] * titled).full_text for index in part]
    surveyed = survey(Corpus(texts), papers=papers)
    keys = list(map(fold, surveyed.corpus.spell(surveyed.spans(surveyed.shortlist.mention))))
    document = part[surveyed.document]
    answers = {index: set(map(fold, rows[index]["keywords"])) for index in part}
    is_keyword = np.array([key in answers[index] for key, index in zip(keys, document, strict=True)], bool)
    return Lesson(surveyed, weigh(surveyed), document, is_keyword)


def fit(taught: Sequence[Lesson], allowed: Flags) -> str:
    """A ranker as JSON, fitted to the allowed documents."""
    features = np.vstack([np.column_stack(list(lesson.evidence.values())) for lesson in taught])
    answers = np.concatenate([lesson.is_keyword for lesson in taught])
    used = allowed[np.concatenate([lesson.document for lesson in taught])]
    model = lightgbm.train(SETTINGS, lightgbm.Dataset(features[used], answers[used]), TREES)
    trees = (_complete(tree["tree_structure"]) for tree in model.dump_model()["tree_info"])
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in trees)
    return f'{{"features": {json.dumps(list(taught[0].evidence))},\n"trees": [\n{lines}\n]}}\n'


def _complete(root: dict[str, Any]) -> dict[str, list[float]]:
    """The tree level by level. An early leaf is repeated down to the last level."""
    feature, threshold, level = [], [], [root]
    for _ in range(DEPTH):
        feature += [node.get("split_feature", 0) for node in level]
        threshold += [float(f"{node.get('threshold', 0):.5g}") for node in level]
        level = [node.get(side, node) for node in level for side in ("left_child", "right_child")]
    return {
        "feature": feature,
        "threshold": threshold,
        "leaf": [round(node["leaf_value"], 4) for node in level],
    }


if __name__ == "__main__":
    answers = Labelled(Path(sys.argv[1]), "abstracts").answers
    fitted = fit(list(lessons(answers)), np.ones(len(answers), bool))
    Path(extraction.combined.__file__).with_name("ranker.json").write_text(fitted, encoding="utf-8")
