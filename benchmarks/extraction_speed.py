"""Ong and Chen's extraction, from texts to ranked key phrases, beside the suffix sort that it needs."""

from pathlib import Path

from pydivsufsort import divsufsort, kasai

from benchmarks.corpora import Labelled
from benchmarks.tables import print_table, seconds
from extraction.corpus import Corpus
from extraction.methods import extract
from extraction.settings import ExtractionSettings


def run(data: Path) -> None:
    texts = Labelled(data, "news").texts
    symbols = Corpus(texts).symbols
    sorting = seconds(lambda: kasai(symbols, divsufsort(symbols)))
    extracting = seconds(lambda: extract(Corpus(texts), ExtractionSettings("ong-chen")))
    rows = [("pydivsufsort: sort and LCP", sorting, 1.0), ("ong-chen", extracting, extracting / sorting)]
    print_table(["news", "Seconds", "Ratio"], rows)
