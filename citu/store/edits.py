"""Store the user's corrections, in the order in which they were made."""

import json
import sqlite3
from dataclasses import asdict

from citu.model.edits import REMOVED, Edit, ModelAnswer, RegionReference

REMOVED_DOCUMENTS = f"SELECT value FROM edits, json_each(documents) WHERE kind = '{REMOVED}'"
"""Selects the numbers of the documents that only removed sources have given."""


def removed(database: sqlite3.Connection) -> set[int]:
    return {number for (number,) in database.execute(REMOVED_DOCUMENTS)}


def read_all(database: sqlite3.Connection) -> list[Edit]:
    return [
        Edit(
            row["number"],
            row["made"],
            row["kind"],
            json.loads(row["words"]),
            [RegionReference(**region) for region in json.loads(row["regions"])],
            json.loads(row["documents"]),
            row["newest"],
            row["reprints"],
            [ModelAnswer(**answer) for answer in json.loads(row["answers"])],
            row["unit"],
        )
        for row in database.execute("SELECT * FROM edits ORDER BY number")
    ]


def next_number(database: sqlite3.Connection) -> int:
    row = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'edits'").fetchone()
    return int(row[0]) + 1 if row else 1


def put(database: sqlite3.Connection, edit: Edit) -> None:
    lists = map(json.dumps, (edit.words, [asdict(region) for region in edit.regions], edit.documents))
    row = edit.number, edit.made, edit.kind, *lists, edit.newest, edit.reprints
    answers = json.dumps([asdict(answer) for answer in edit.answers])
    database.execute("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, answers, edit.unit))


def delete(database: sqlite3.Connection, number: int) -> None:
    database.execute("DELETE FROM edits WHERE number = ?", (number,))
