"""A million synthetic documents beside a tenth of them, and clicks on that map beside one of 10,000."""

from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import clicks
from benchmarks.corpora import Labelled
from benchmarks.scale import beside_a_tenth
from benchmarks.synthetic import generate


def run(data: Path) -> None:
    with TemporaryDirectory() as scratch, Labelled(data, "news").project() as news:
        beside_a_tenth("Synthetic", generate(data, 1_000_000), Path(scratch))
        news.build()
        clicks.compare([news.folder, Path(scratch) / "whole"], search=False)
