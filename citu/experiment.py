"""Ong and Chen's blind experiment (their sections G and H): a reader judges the methods' pooled phrases."""

import json
import random
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from citu.evaluation import compare, keyphrases_by_method
from citu.model.errors import UserError
from citu.model.settings import Progress
from citu.project import Project
from citu.store import builds, documents
from citu.store.database import connect, transaction
from extraction.folding import fold
from extraction.settings import METHODS, Method

Verdict = Literal["wrong", "good"]
"""Wrongly segmented, or a good key phrase. A phrase with no verdict is whole, but not a key phrase."""


@dataclass(frozen=True)
class ExperimentSettings:
    seed: int = 0
    documents: int = 2000
    """The most that the methods read. The paper's collection had 1,700."""
    characters: int = 1_000_000
    """The most that the methods read in all, which bounds the wait."""
    opening: int = 3000
    """Characters taken from a document: as much as a reader will go through to judge it."""
    trials: int = 200
    """Documents offered for judging per build. Each of the paper's readers judged 40."""


@dataclass(frozen=True)
class Trial:
    """What the reader may see. Nothing in it, not even the order, tells which method gave a phrase."""

    number: int
    text: str
    """The title is its first line."""
    phrases: tuple[str, ...]
    """In the order of the text."""
    verdicts: Mapping[str, Verdict]


@dataclass(frozen=True)
class Score:
    offered: int
    wrong: float
    """The share of the offered phrases that were wrongly segmented."""
    precision: float
    recall: float
    f1: float


@dataclass(frozen=True)
class Results:
    judged: int
    scores: dict[Method, Score]


class Experiment:
    """Its state is all in the project's database, so it can be shared between threads."""

    def __init__(self, project: Project, settings: ExperimentSettings | None = None) -> None:
        self._folder = project.folder
        self._settings = settings or ExperimentSettings()

    def is_drawn(self) -> bool:
        with connect(self._folder) as database:
            return _is_drawn(database, _build(database))

    def draw(self, progress: Progress = lambda *_: None) -> None:
        """Run the methods on a random sample, once per build. Documents with verdicts stay as they are."""
        with connect(self._folder) as database:
            build = _build(database)
            if _is_drawn(database, build):
                return
            texts = _sample(database, self._settings)
            offered = keyphrases_by_method(list(texts.values()), progress=progress)
            with transaction(database):
                if not database.execute("INSERT OR IGNORE INTO draws VALUES (?)", (build,)).rowcount:
                    return  # another process was quicker
                database.execute("DELETE FROM trials WHERE NOT judged AND verdicts = '{}'")
                room = self._settings.trials
                for index, (document, text) in enumerate(texts.items()):
                    offers = _spelt_alike({method: lists[index] for method, lists in offered.items()})
                    if room and any(offers.values()):
                        room -= database.execute(
                            "INSERT OR IGNORE INTO trials (document, offers, text) VALUES (?, ?, ?)",
                            (document, json.dumps(offers, ensure_ascii=False), text),
                        ).rowcount

    def trial(self) -> Trial | None:
        """The document to judge now, or None when none is left."""
        with connect(self._folder) as database:
            row = database.execute("SELECT * FROM trials WHERE NOT judged ORDER BY number LIMIT 1").fetchone()
        if row is None:
            return None
        folded = fold(row["text"])
        phrases = sorted(_pool(row), key=lambda phrase: (folded.find(fold(phrase)), -len(phrase), phrase))
        return Trial(row["number"], row["text"], tuple(phrases), json.loads(row["verdicts"]))

    def judge(self, number: int, verdicts: Mapping[str, Verdict], *, final: bool = True) -> None:
        """Only final verdicts count. They cannot be changed, since the figures then hint at the methods."""
        with connect(self._folder) as database, transaction(database):
            query = "SELECT offers FROM trials WHERE number = ? AND NOT judged"
            row = database.execute(query, (number,)).fetchone()
            if row is None:
                raise UserError("This document was judged already, or the map was rebuilt. Reload the page.")
            if set(verdicts) - _pool(row) or any(v not in get_args(Verdict) for v in verdicts.values()):
                raise UserError('Judge only the phrases offered for this document, as "wrong" or "good".')
            database.execute(
                "UPDATE trials SET verdicts = ?, judged = ? WHERE number = ?",
                (json.dumps(dict(verdicts), ensure_ascii=False), final, number),
            )

    def results(self) -> Results:
        with connect(self._folder) as database:
            rows = database.execute("SELECT offers, verdicts FROM trials WHERE judged").fetchall()
        offers = [json.loads(row["offers"]) for row in rows]
        verdicts = [json.loads(row["verdicts"]) for row in rows]
        methods = METHODS if rows else ()
        return Results(len(rows), {m: score([given[m] for given in offers], verdicts) for m in methods})


def score(offered: Sequence[Sequence[str]], verdicts: Sequence[Mapping[str, Verdict]]) -> Score:
    """One method's figures. As in the paper, a document's answers are all that the reader picked in it."""
    good = [[phrase for phrase, verdict in said.items() if verdict == "good"] for said in verdicts]
    figures = compare(offered, good)
    given = [said.get(phrase) for phrases, said in zip(offered, verdicts, strict=True) for phrase in phrases]
    wrong = given.count("wrong") / max(len(given), 1)
    return Score(len(given), wrong, figures.precision, figures.recall, figures.f1)


def _build(database: sqlite3.Connection) -> str:
    build = builds.current(database)
    if build is None:
        raise UserError("This project has no map yet. Make one first, in the app or with `citu build`.")
    return build.folder


def _is_drawn(database: sqlite3.Connection, build: str) -> bool:
    return database.execute("SELECT 1 FROM draws WHERE build = ?", (build,)).fetchone() is not None


def _sample(database: sqlite3.Connection, settings: ExperimentSettings) -> dict[int, str]:
    """Document number → its opening, in random order."""
    # Sorted here, so that SQLite can answer from an index and need not page through the texts.
    numbers = sorted(number for (number,) in database.execute("SELECT number FROM documents"))
    texts, room = {}, settings.characters
    for number in random.Random(settings.seed).sample(numbers, min(settings.documents, len(numbers))):
        row = database.execute("SELECT * FROM documents WHERE number = ?", (number,)).fetchone()
        text = documents.from_row(row).full_text
        if len(text) > settings.opening:
            text = text[: settings.opening] + "…"
        room -= len(text)
        if room < 0:
            break
        texts[number] = text
    return texts


def _spelt_alike(offers: Mapping[Method, Sequence[str]]) -> dict[Method, list[str]]:
    """A phrase is judged once, in whichever script, width or case each method gave it."""
    spelling = {fold(phrase): phrase for phrase in sorted(p for given in offers.values() for p in given)}
    return {method: sorted({spelling[fold(p)] for p in given}) for method, given in offers.items()}


def _pool(row: sqlite3.Row) -> set[str]:
    return {phrase for phrases in json.loads(row["offers"]).values() for phrase in phrases}
