"""`citu add` of a large table, new, again and with a few rows changed, beside a bare script that fills SQLite.

Its memory should stay under 1 GiB. `python -m benchmarks.adding DATA MIB [KIND…]` takes another size than 1,024 MiB.
"""

import csv
import json
import random
import re
import shutil
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Labelled, Row
from benchmarks.processes import measure
from benchmarks.tables import print_table

KINDS = ("articles.jsonl", "articles.csv", "articles.gbk.csv", "articles.json", "reviews.csv")
EDITED = (100, 1000, 5000)
"""The rows that change."""
PEER = """
import csv, json, sqlite3, sys
csv.field_size_limit(2**30)
name = sys.argv[1]
with open(name, encoding="gb18030" if "gbk" in name else "utf-8", newline="") as file:
    lines = (line.rstrip(",\\n") for line in file if line[0] == "{")
    rows = csv.DictReader(file) if name.endswith(".csv") else map(json.loads, lines)
    with sqlite3.connect(sys.argv[2]) as database:
        database.execute("CREATE TABLE rows (id UNIQUE, date, text)")
        database.executemany("INSERT INTO rows VALUES (:id, :date, :text)", rows)
"""


def rows_of(texts: list[str], kind: str) -> Iterator[Row]:
    """Give endless articles of about 900 characters, or reviews of about 50, made of these texts' sentences."""
    chance = random.Random(0)
    pieces = [piece for text in texts for piece in re.findall(r"[^。\n]{5,}。", text)]
    if kind.startswith("reviews"):
        pieces = [piece for piece in pieces if len(piece) < 35]
    for number in count():
        row = {
            "id": f"{chance.getrandbits(60):x}",
            "date": f"2024-{1 + number % 12:02}-{1 + number % 28:02} {number % 24}:{number % 59:02}",
            "text": "".join(chance.choices(pieces, k=2 if kind.startswith("reviews") else 18)),
        }
        yield row | (
            {"评分": number % 5} if kind.startswith("reviews") else {"title": chance.choice(pieces)[:20]}
        )


def write(file: Path, rows: Iterator[Row], mebibytes: int, *, edited: bool = False) -> int:
    """Give the number of rows written."""
    with file.open("w", encoding="gb18030" if "gbk" in file.name else "utf-8", newline="") as stream:
        table = csv.writer(stream)
        for number, row in enumerate(rows):
            row["text"] += "（更正）" * (edited and number in EDITED)
            if file.suffix == ".csv":
                table.writerows([row.values()] if number else [row, row.values()])
            else:
                opening = "" if file.suffix == ".jsonl" else ",\n" if number else "[\n"
                stream.write(opening + json.dumps(row, ensure_ascii=False) + "\n" * (file.suffix == ".jsonl"))
            if number % 1000 == 0 and stream.tell() >= mebibytes * 2**20:
                break
        stream.write("\n]" * (file.suffix == ".json"))
    return number + 1


def run(data: Path, mebibytes: int = 1024, kinds: tuple[str, ...] = KINDS) -> None:
    texts = Labelled(data, "news_small").texts

    def figures(kind: str, scratch: Path) -> list[object]:
        file, project = scratch / kind, scratch / "project"
        add = [sys.executable, "-m", "citu", "add", str(file), "-p", str(project)]
        rows = write(file, rows_of(texts, kind), mebibytes)
        peer = measure([sys.executable, "-c", PEER, str(file), str(scratch / "peer")]).processor_seconds
        costs = [measure(add), measure(add)]
        write(file, rows_of(texts, kind), mebibytes, edited=True)
        costs.append(measure(add))
        shutil.rmtree(project)
        file.unlink()
        (scratch / "peer").unlink()
        spent = [(cost.processor_seconds, cost.all_processes) for cost in costs]
        each = (f"{seconds:.1f} s, {seconds / peer:.1f} ×, {memory:.2f} GiB" for seconds, memory in spent)
        return [kind, f"{rows:,}", f"{peer:.1f} s", *each]

    with TemporaryDirectory() as scratch:
        header = (
            f"{mebibytes:,} MiB; processor time",
            "Rows",
            "Bare script",
            "New",
            "Again",
            "Three rows changed",
        )
        print_table(header, (figures(kind, Path(scratch)) for kind in kinds))


if __name__ == "__main__":
    run(Path(sys.argv[1]), int(sys.argv[2]), tuple(sys.argv[3:]) or KINDS)
