"""The edits as their user sees them, each with how it fares on the current map."""

import json
import sqlite3
from dataclasses import dataclass

from citu.corrections.edits import Kind, Problem

PROBLEMS: dict[Problem, str] = {
    "region_gone": "No region of this map holds the same documents.",
    "regions_apart": "Only regions that lie in the same parent region can be merged.",
    "documents_gone": "None of these documents is on the map.",
    "phrase_gone": "No document on the map holds this phrase.",
}
_SENTENCES: dict[Kind, str] = {
    "ban_phrase": "Ban the phrase {words}",
    "add_phrase": "Add the phrase {words}",
    "merge_phrases": "Merge the phrases {words}",
    "rename_region": "Rename the region {regions} to {words}",
    "merge_regions": "Merge the regions {regions}",
    "move": "Move {documents} to {regions}",
    "exclude": "Exclude {documents}",
    "remove_source": "Remove the source {words}",
}


@dataclass(frozen=True)
class Correction:
    number: int
    made: str
    """UTC, in ISO 8601."""
    kind: Kind
    words: tuple[str, ...]
    """The phrases, the new name or the source. Of an edit of documents, the first one's title."""
    regions: tuple[str, ...]
    """Their labels at the time."""
    documents: int
    problem: Problem | None
    """Why it has no place on the current map. It is kept, and tried again on each later one."""

    def __str__(self) -> str:
        words, regions = (", ".join(f"“{text}”" for text in texts) for texts in (self.words, self.regions))
        documents = words if self.documents == 1 else f"{self.documents:,} documents"
        sentence = _SENTENCES[self.kind].format(words=words, regions=regions, documents=documents)
        return f"{sentence}. {PROBLEMS[self.problem]}" if self.problem else sentence


def corrections(database: sqlite3.Connection) -> list[Correction]:
    """The current build is attached as `built`."""
    rows = database.execute(
        """SELECT number, made, kind, words, regions, json_array_length(documents), problem
           FROM edits LEFT JOIN built.applied ON edit = number ORDER BY number"""
    )
    return [
        Correction(number, made, kind, tuple(json.loads(words)), _labels(regions), documents, problem)
        for number, made, kind, words, regions, documents, problem in rows
    ]


def unplaced(database: sqlite3.Connection) -> list[int]:
    return [edit for (edit,) in database.execute("SELECT edit FROM built.applied WHERE problem IS NOT NULL")]


def needs_build(database: sqlite3.Connection) -> bool:
    query = "SELECT 1 FROM built.absorbed WHERE edit NOT IN (SELECT number FROM edits)"
    return database.execute(query).fetchone() is not None


def _labels(anchors: str) -> tuple[str, ...]:
    return tuple(anchor["label"] for anchor in json.loads(anchors))
