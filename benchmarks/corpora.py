"""Labelled corpora in a data folder, and the scorer that lies beside that folder."""

import json
import runpy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from citu import BuildSettings, Project
from citu.model.document import Document

Row = dict[str, Any]


class Labelled:
    def __init__(self, data: Path, name: str) -> None:
        self._scorer = runpy.run_path(str(data.resolve().parent / "score.py"))
        segmented = data / "segmented" / f"{name}.txt"
        path = segmented if segmented.exists() else data / "corpora" / f"{name}.jsonl.gz"
        self.answers: list[Row] = self._scorer["read_corpus"](path)

    @property
    def noun_tags(self) -> tuple[set[str], set[str]]:
        """The corpus's tags that can end a noun phrase, and those that it cannot hold."""
        return self._scorer["HEADS"], self._scorer["OUTSIDERS"]

    @cached_property
    def texts(self) -> list[str]:
        return [Document(row["text"], row.get("title", "")).full_text for row in self.answers]

    @property
    def classes(self) -> int:
        return len({row["category"] for row in self.answers})

    def write_input(self, path: Path, rows: Iterable[Row] | None = None) -> Path:
        """The documents without their answers."""
        inputs = map(self._scorer["without_answers"], self.answers if rows is None else rows)
        path.write_text(
            "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in inputs), encoding="utf-8"
        )
        return path

    @contextmanager
    def project(self, rows: Iterable[Row] | None = None) -> Iterator[Project]:
        """A new project of these documents, not yet built."""
        with TemporaryDirectory() as scratch:
            project = Project(scratch)
            project.add([self.write_input(Path(scratch) / "in.jsonl", rows)])
            yield project

    def mapped(self, settings: BuildSettings) -> list[Row]:
        """The export of a new project of these documents."""
        with self.project() as project:
            project.build(settings)
            return exported(project)

    def score(self, export: list[Row]) -> dict[str, float]:
        return dict(self._scorer["score"](self.answers, export))


def exported(project: Project) -> list[Row]:
    project.export(project.folder / "out.jsonl")
    with (project.folder / "out.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
