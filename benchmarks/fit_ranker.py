"""python -m benchmarks.fit_ranker DATA: fit extraction/combined/naming.json and ranker.json to the lessons."""

import json
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import lightgbm
import numpy as np

import extraction.combined
from benchmarks.corpora import Labelled
from benchmarks.lessons import SMALLER, Lesson, lessons
from extraction.arrays import Flags, Floats, Ints
from extraction.combined.ranker import HOPELESS, Judges, Ranker
from extraction.combined.survey import PAPERS

DEPTH = 5
SETTINGS = {
    "objective": "binary",
    "max_depth": DEPTH,
    "num_leaves": 2**DEPTH,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "verbose": -1,
}
NAMING = {"num_iterations": 150, "learning_rate": 0.12, "min_data_in_leaf": 60, "lambda_l2": 20}
RANKER = {"num_iterations": 200, "learning_rate": 0.08, "min_data_in_leaf": 150, "lambda_l2": 80}
"""Authors choose their keywords more freely than grammar does, so these trees learn more cautiously."""
WEIGHTS = {"abstracts": 2.0, "blog_posts": 2.0, "news_tagged": 0.4}
"""The key phrases of the news are only inferred."""
THINNING = 2
"""Of the many candidates that are no keyword, one in so many stands for the rest."""
NOT_OF_FORM = ("offset", "size", "rank", "titl", "titular", "opening", "closing", "density")
"""Parts of the names of features that tell the kind of text, and would not carry over from news to others."""

Taught = Mapping[str, Sequence[Lesson]]
"""The name of a corpus → its lessons."""


class _Examples(NamedTuple):
    features: Floats
    answers: Flags
    weights: Floats


def teach(data: Path, papers: Collection[str] = PAPERS) -> Taught:
    return {name: list(lessons(Labelled(data, name), name, papers)) for name in SMALLER}


def fit(taught: Taught, allows: Callable[[Ints], Flags] = lambda document: document >= 0) -> tuple[str, str]:
    """Give the Judges as JSON, fitted to the documents whose indices are allowed."""
    every = list(taught["abstracts"][0].evidence)
    of_form = [name for name in every if not any(part in name for part in NOT_OF_FORM)]
    examples = [
        _examples(
            lesson.evidence,
            of_form,
            lesson.is_noun_phrase,
            1.0 * (lesson.is_form_known & allows(lesson.document)),
        )
        for name in taught
        for lesson in taught[name]
    ]
    naming = _train(examples, of_form, NAMING)
    judge, chance, examples = Ranker.from_json(naming), np.random.default_rng(0), []
    for corpus, lesson in ((name, each) for name in taught for each in taught[name]):
        if lesson.is_keyword is not None:
            drawn = THINNING * (chance.integers(THINNING, size=len(lesson.document)) == 0)
            weights = WEIGHTS[corpus] * np.where(lesson.is_keyword, 1, drawn) * allows(lesson.document)
            evidence = {**lesson.evidence, "naming": judge.chances(lesson.evidence)}
            weights *= evidence["naming"] >= HOPELESS
            examples.append(_examples(evidence, [*every, "naming"], lesson.is_keyword, weights))
    return naming, _train(examples, [*every, "naming"], RANKER)


def _examples(
    evidence: Mapping[str, Floats], names: Sequence[str], answers: Flags, weights: Floats
) -> _Examples:
    used = np.flatnonzero(weights)
    return _Examples(np.column_stack([evidence[name][used] for name in names]), answers[used], weights[used])


def _train(examples: Sequence[_Examples], names: Sequence[str], own: Mapping[str, float]) -> str:
    features, answers, weights = map(np.concatenate, zip(*examples, strict=True))
    model = lightgbm.train({**SETTINGS, **own}, lightgbm.Dataset(features, answers, weight=weights))
    complete = (_complete(tree["tree_structure"]) for tree in model.dump_model()["tree_info"])
    lines = ",\n".join(json.dumps(tree, separators=(",", ":")) for tree in complete)
    return f'{{"features": {json.dumps(names)},\n"trees": [\n{lines}\n]}}\n'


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
    for judge, fitted in zip(Judges._fields, fit(teach(Path(sys.argv[1]))), strict=True):
        Path(extraction.combined.__file__).with_name(f"{judge}.json").write_text(fitted, encoding="utf-8")
