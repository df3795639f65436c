"""The default method's key phrases, and what it loses without each paper's method.

On `abstracts` each third of the documents is scored by a ranker fitted to the other two.
"""

from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np

from benchmarks.corpora import Labelled
from benchmarks.fit_ranker import fit, lessons
from benchmarks.tables import print_table
from extraction.combined.choosing import choose
from extraction.combined.evidence import weigh
from extraction.combined.ranker import Ranker
from extraction.combined.survey import PAPERS, survey
from extraction.corpus import Corpus
from extraction.keyphrases import KeyPhrase

FOLDS = 3
OTHERS = {"abstracts_computing": "keyphrase_f1", "pku": "broken", "cityu": "broken"}


def score(labelled: Labelled, keyphrases: Sequence[Sequence[KeyPhrase]]) -> dict[str, float]:
    pairs = zip(labelled.answers, keyphrases, strict=True)
    return labelled.score(
        [{"id": row["id"], "keyphrases": [key.text for key in keys]} for row, keys in pairs]
    )


def measure(data: Path, papers: Collection[str] = PAPERS) -> list[float]:
    """The cross-validated F1 on `abstracts`, then the figure of each of the OTHERS."""
    abstracts = Labelled(data, "abstracts")
    taught = list(lessons(abstracts.answers, papers))
    fold = np.arange(len(abstracts.answers)) % FOLDS
    rankers = [Ranker.from_json(fit(taught, fold != held_out)) for held_out in range(FOLDS)]
    found = [choose(taught[0].surveyed, taught[0].evidence, ranker).keyphrases for ranker in rankers]
    figures = [score(abstracts, [found[part][index] for index, part in enumerate(fold)])["keyphrase_f1"]]
    ranker = Ranker.from_json(fit(taught, fold >= 0))
    for name, figure in OTHERS.items():
        labelled = Labelled(data, name)
        surveyed = survey(Corpus(labelled.texts), papers=papers)
        figures.append(score(labelled, choose(surveyed, weigh(surveyed), ranker).keyphrases)[figure])
    return figures


def run(data: Path) -> None:
    variants = {
        "combined": PAPERS,
        "without Ong and Chen": PAPERS[1:],
        "without Yang and Li": PAPERS[:1],
        "without both": (),
    }
    header = ["", "F1, abstracts", "F1, abstracts_computing", "`broken`, pku", "`broken`, cityu"]
    print_table(header, ([name, *measure(data, papers)] for name, papers in variants.items()))
