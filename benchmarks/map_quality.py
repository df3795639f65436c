"""The map beside the corpora's true classes: the mean of three seeds, told the number of classes."""

from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from benchmarks import peers
from benchmarks.corpora import Labelled, exported
from benchmarks.tables import print_table
from citu import BuildSettings

CORPORA = ("abstracts", "news", "news_small", "traditional_news", "car_forum", "citizen_messages")
FIGURES = ("region_ami", "neighbours", "label_fit", "weak_labels")
MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SEEDS = range(3)


def measure(corpus: Labelled, embeddings: str | None = None) -> list[float]:
    runs = []
    with corpus.project() as project:
        for seed in SEEDS:
            atlas = project.build(BuildSettings(corpus.classes, seed, embeddings=embeddings, fresh=True))
            scores = corpus.score(exported(project))
            runs.append(
                [*(scores[name] for name in FIGURES), atlas.topographic_error, atlas.quantisation_error]
            )
    return [float(mean) for mean in np.mean(runs, axis=0)]


def rows(data: Path) -> Iterator[list[object]]:
    for name in CORPORA:
        corpus = Labelled(data, name)
        yield [name, "citu", *measure(corpus)]
        if name == "abstracts" and find_spec("sentence_transformers"):
            yield [name, "citu `--embeddings`", *measure(corpus, MODEL)]
        for peer, title in peers.requested().items():
            with corpus.project() as project:
                scores = corpus.score(peers.run_peer(data, peer, project.folder / "in.jsonl", corpus.classes))
            yield [name, title, *(scores[figure] for figure in FIGURES), "", ""]


def run(data: Path) -> None:
    header = ["Corpus", "", *(f"`{name}`" for name in FIGURES), "Topographic error", "Quantisation error"]
    print_table(header, rows(data))
