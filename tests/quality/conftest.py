"""Floors on real data. Each uses one seed and sits a little under the measured figure."""

import os
from functools import cache, partial
from pathlib import Path

import pytest

from benchmarks.corpora import Labelled


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("CITU_DATA", Path(__file__).parents[3] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"There is no data folder at {folder}")
    return folder


@pytest.fixture(scope="session")
def labelled(data):
    return cache(partial(Labelled, data))
