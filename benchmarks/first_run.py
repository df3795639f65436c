"""The first map of 200 documents after installing, with nothing compiled, beside a later one."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from benchmarks.corpora import Labelled
from benchmarks.processes import citu_map
from benchmarks.tables import print_table

DOCUMENTS = 200
COLD = {"pip": ["NUMBA_CACHE_DIR"], "uv": ["NUMBA_CACHE_DIR", "PYTHONPYCACHEPREFIX"]}
"""The caches that are empty after each installer. uv leaves it to the first run to compile Python's own bytecode."""


def run(data: Path) -> None:
    rows = []
    for installer, caches in COLD.items():
        with TemporaryDirectory() as name, mock.patch.dict(os.environ):
            scratch = Path(name)
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            os.environ.update({cache: str(scratch / cache) for cache in caches})
            file = Labelled(data, "news").write_input(scratch / "news.jsonl")
            file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:DOCUMENTS]))
            first, *others = (citu_map(file, scratch / str(number)).seconds for number in range(3))
        rows.append([installer, first, min(others), first / min(others)])
    print_table(["Installed by", "First map, s", "Later, s", "Ratio"], rows)
