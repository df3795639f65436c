"""JSON and JSON Lines."""

import json
from collections.abc import Iterator

from citu.importers.problems import Problem
from citu.importers.reading import File, Item
from citu.importers.records import read_record


def read_json_lines(file: File) -> Iterator[Item]:
    for number, line in enumerate(file.text.split("\n"), 1):
        if line.strip():
            try:
                yield from read_record(json.loads(line), f"line {number}", file.settings)
            except ValueError:
                yield Problem(f"line {number}: it is not JSON")
