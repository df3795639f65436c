"""Ong and Chen's blind experiment (their sections G and H): a reader judges the methods' pooled phrases."""

import json
import random
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from citu.atlas import Atlas, HasAtlas
from citu.experiment.evaluation import compare, keyphrases_by_method
from citu.model.errors import UserError
from citu.model.settings import Progress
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

    def __init__(self, project: HasAtlas, settings: ExperimentSettings | None = None) -> None:
        self._project, self._folder = project, project.folder
        self._settings = settings or ExperimentSettings()

    def is_drawn(self) -> bool:
        atlas = self._project.mapped()
        with connect(self._folder) as database:
            return _is_drawn(database, atlas)

    def draw(self, progress: Progress = lambda *_: None) -> None:
        """Run the methods on a random sample, once per build. Documents with verdicts stay as they are."""
        atlas = self._project.mapped()
        with connect(self._folder) as database:
            if _is_drawn(database, atlas):
                return
            texts = _sample(atlas, self._settings)
            offered = keyphrases_by_method(list(texts.values()), progress=progress)
            with transaction(database):
                if not database.execute("INSERT OR IGNORE INTO draws VALUES (?)", (_name(atlas),)).rowcount:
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
        """The document to judge now, or None when none is left. One that was excluded since is passed over."""
        excluded = self._project.mapped().select().contents.excluded
        with connect(self._folder) as database:
            rows = database.execute("SELECT * FROM trials WHERE NOT judged ORDER BY number")
            row = next((row for row in rows if row["document"] not in excluded), None)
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
                raise UserError("experiment.judged_already")
            if set(verdicts) - _pool(row) or any(v not in get_args(Verdict) for v in verdicts.values()):
                raise UserError("experiment.bad_verdict")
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


def _is_drawn(database: sqlite3.Connection, atlas: Atlas) -> bool:
    return database.execute("SELECT 1 FROM draws WHERE build = ?", (_name(atlas),)).fetchone() is not None


def _name(atlas: Atlas) -> str:
    """Name the atlas's build, whatever has been corrected in it."""
    assert atlas.made
    return atlas.made.folder


def _sample(atlas: Atlas, settings: ExperimentSettings) -> dict[int, str]:
    """Give document number → its opening, in random order."""
    numbers = atlas.select().documents()
    numbers = random.Random(settings.seed).sample(numbers, min(settings.documents, len(numbers)))
    texts, room = {}, settings.characters
    for number, text in zip(numbers, atlas.texts(numbers), strict=True):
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
