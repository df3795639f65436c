"""`citu map` on `news` beside the peers, and the SOM step beside MiniSom's own."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from minisom import MiniSom

from benchmarks import peers
from benchmarks.corpora import Labelled
from benchmarks.processes import citu_map, measure
from benchmarks.tables import print_table, seconds
from somap.batch import batch_step, codebook, unit, winners
from somap.latent import DIMENSIONS
from somap.layout import TRAINING_DOCUMENTS

COLUMNS, ROWS, SIGMA = 38, 32, 3.0


def som_step() -> None:
    """At the size of a large map's top level, in MiniSom's double precision."""
    vectors = unit(np.random.default_rng(0).normal(size=(TRAINING_DOCUMENTS, DIMENSIONS)))
    theirs, ours = (
        MiniSom(COLUMNS, ROWS, DIMENSIONS, SIGMA, 1, topology="hexagonal", random_seed=0) for _ in range(2)
    )
    slow = seconds(lambda: theirs.train_batch_offline(vectors, 1), runs=2)
    fast = seconds(lambda: batch_step(ours, vectors, winners(codebook(ours), vectors), SIGMA), runs=2)
    difference = f"{np.abs(theirs.get_weights() - ours.get_weights()).max():.0e}"
    print_table(
        ["MiniSom's step, s", "Ours, s", "Ratio", "Largest difference"],
        [[slow, fast, slow / fast, difference]],
    )


def run(data: Path) -> None:
    news = Labelled(data, "news")
    with TemporaryDirectory() as scratch:
        file = news.write_input(Path(scratch) / "news.jsonl")
        # The first run may compile.
        runs = [
            citu_map(file, Path(scratch) / str(number), "--regions", str(news.classes)) for number in range(2)
        ]
        costs = {"citu": runs[-1]}
        costs |= {
            title: measure(peers.command(data, name, file, news.classes))
            for name, title in peers.requested().items()
        }
    print_table(
        ["news", "Seconds", "Times citu's", "Peak GiB"],
        (
            [name, cost.seconds, cost.seconds / runs[-1].seconds, cost.all_processes]
            for name, cost in costs.items()
        ),
    )
    som_step()
