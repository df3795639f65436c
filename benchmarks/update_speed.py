"""`citu build` after 100 more documents, and with nothing new, each beside a whole build of the same documents."""

import json
import random
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Labelled, Row
from benchmarks.processes import measure
from benchmarks.synthetic import generate
from benchmarks.tables import print_table
from citu import Project

MORE, RUNS = 100, 3
HEADER = ["Documents", "Whole, s", "100 more, s", "Share", "Nothing new, s", "Share"]


def build_seconds(project: Path) -> float:
    return measure([sys.executable, "-m", "citu", "build", "-p", str(project)]).seconds


def shares(rows: list[Row]) -> list[object]:
    """The last rows come later. The short builds are the best of three, each on a copy."""
    with TemporaryDirectory() as name:
        scratch, updates = Path(name), []
        Project(scratch / "early").add([_written(scratch / "early.jsonl", rows[:-MORE])])
        whole, late = build_seconds(scratch / "early"), _written(scratch / "late.jsonl", rows[-MORE:])
        for _ in range(RUNS):
            shutil.rmtree(copy := scratch / "copy", ignore_errors=True)
            Project(shutil.copytree(scratch / "early", copy)).add([late])
            updates.append((build_seconds(copy), build_seconds(copy)))
    update, nothing = map(min, zip(*updates, strict=True))
    return [len(rows), whole, update, update / whole, nothing, nothing / whole]


def _written(file: Path, rows: Iterable[Row]) -> Path:
    fields = ({name: row[name] for name in ("id", "title", "text", "date") if name in row} for row in rows)
    file.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in fields), encoding="utf-8")
    return file


def run(data: Path) -> None:
    news = sorted(Labelled(data, "news_dated").answers, key=lambda row: row["date"])
    print_table(["Corpus", *HEADER], [["news_dated", *shares(news)]])
    tenfold = list(generate(data, 10 * len(news)))
    random.Random(0).shuffle(tenfold)
    print_table(["Corpus", *HEADER], [["Synthetic", *shares(tenfold)]])
