"""`citu map` on a large corpus beside a tenth of it, and what sharding costs in key phrases."""

import json
import random
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.corpora import Labelled, Row
from benchmarks.processes import citu_map
from benchmarks.tables import print_table
from citu import BuildSettings

HEADER = [
    "Corpus",
    "Documents",
    "Million characters",
    "Seconds",
    "Largest process, GiB",
    "All, GiB",
    "Times the tenth",
]


def beside_a_tenth(name: str, rows: Iterable[Row], scratch: Path) -> None:
    """Leaves the projects `tenth` and `whole` in the scratch folder."""
    chance, sizes = random.Random(0), {"tenth": [0, 0], "whole": [0, 0]}
    with (
        (scratch / "tenth.jsonl").open("w", encoding="utf-8") as tenth,
        (scratch / "whole.jsonl").open("w", encoding="utf-8") as whole,
    ):
        for number, row in enumerate(rows):
            fields = {"id": number, "title": row.get("title") or "", "text": row["text"]}
            for part, file in [("whole", whole), ("tenth", tenth)][: 1 + (chance.random() < 0.1)]:
                print(json.dumps(fields, ensure_ascii=False), file=file)
                sizes[part][0] += 1
                sizes[part][1] += len(fields["title"]) + len(fields["text"])
    costs = {part: citu_map(scratch / f"{part}.jsonl", scratch / part) for part in sizes}
    table = []
    for (part, cost), (documents, characters) in zip(costs.items(), sizes.values(), strict=True):
        memory = cost.largest_process, cost.all_processes
        table.append(
            [
                f"{name}, {part}",
                documents,
                characters / 1e6,
                cost.seconds,
                *memory,
                cost.seconds / costs["tenth"].seconds,
            ]
        )
    print_table(HEADER, table)


def run(data: Path) -> None:
    abstracts = Labelled(data, "abstracts")
    size, figures = sum(map(len, abstracts.texts)), []
    for shards in (1, 2, 4):
        scores = abstracts.score(
            abstracts.mapped(BuildSettings(abstracts.classes, shard_characters=size // shards + 1))
        )
        figures.append([shards, scores["keyphrase_f1"], scores["region_ami"], scores["label_fit"]])
    print_table(["abstracts in shards", "`keyphrase_f1`", "`region_ami`", "`label_fit`"], figures)
    with TemporaryDirectory() as scratch:
        rows = (row for name in ("news", "news_dated", "papers_long") for row in Labelled(data, name).answers)
        beside_a_tenth("Three corpora", rows, Path(scratch))
