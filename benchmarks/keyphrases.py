"""The default method's key phrases, and what they lose without each of its parts.

Each third of a corpus is scored by trees fitted to the other two thirds of the corpora that they learn from.
"""

from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import peers
from benchmarks.corpora import Labelled
from benchmarks.fit_ranker import fit, teach
from benchmarks.tables import print_table
from extraction.combined.choosing import choose
from extraction.combined.ranker import Judges, Ranker
from extraction.combined.survey import PAPERS, survey
from extraction.corpus import Corpus
from extraction.keyphrases import KeyPhrase

FOLDS = 3
COLUMNS = (
    ("keyphrase_f1", "abstracts"),
    ("keyphrase_f1", "abstracts_computing"),
    ("keyphrase_f1", "blog_posts"),
    ("ill_formed", "news_tagged"),
    ("cut_names", "news_tagged"),
    ("names_found", "news_tagged"),
    ("repeats", "news_tagged"),
    ("repeats", "car_forum"),
    ("broken", "pku"),
    ("broken", "cityu"),
)
CORPORA = tuple(dict.fromkeys(name for _, name in COLUMNS))

Figures = dict[str, dict[str, float]]
"""The name of a corpus → its figures."""


def score(labelled: Labelled, keyphrases: Sequence[Sequence[KeyPhrase]]) -> dict[str, float]:
    pairs = zip(labelled.answers, keyphrases, strict=True)
    return labelled.score(
        [{"id": row["id"], "keyphrases": [key.text for key in keys]} for row, keys in pairs]
    )


def measure(data: Path, papers: Collection[str] = PAPERS) -> dict[bool, Figures]:
    """Give the figures with the removal of what a longer phrase has used up, and without it."""
    taught = teach(data, papers)

    def judges(held_out: int) -> Judges:
        return Judges(*map(Ranker.from_json, fit(taught, lambda document: document % FOLDS != held_out)))

    fitted = [judges(fold) for fold in range(FOLDS)]
    figures: dict[bool, Figures] = {True: {}, False: {}}
    for name in CORPORA:
        labelled = Labelled(data, name)
        surveyed = survey(Corpus(labelled.texts), papers=papers)
        for removing, scored in figures.items():
            found = [choose(surveyed, each, removing).keyphrases for each in fitted]
            scored[name] = score(labelled, [found[n % FOLDS][n] for n in range(len(labelled.texts))])
    return figures


def measure_jieba(data: Path) -> Figures:
    figures = {}
    for name in CORPORA:
        labelled = Labelled(data, name)
        with TemporaryDirectory() as scratch:
            documents = labelled.write_input(Path(scratch) / "in.jsonl")
            figures[name] = labelled.score(peers.run_peer(data, "tfidf", documents, 1))
    return figures


def run(data: Path) -> None:
    whole, treeless = measure(data), measure(data, PAPERS[1:])
    variants = {
        "combined": whole[True],
        "without removal in the list": whole[False],
        "without the updateable tree": treeless[True],
        "without either": treeless[False],
    }
    if peers.requested():
        variants["jieba TF-IDF"] = measure_jieba(data)
    header = ["", *(f"`{figure}`, {name}" for figure, name in COLUMNS)]
    rows = ([row, *(figures[name][figure] for figure, name in COLUMNS)] for row, figures in variants.items())
    print_table(header, rows)
