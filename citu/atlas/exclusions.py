"""Work out which documents the user's corrections keep out, also among those that came later."""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from itertools import compress

from citu.atlas.passages.reading import Passages
from citu.atlas.tables import to_json
from citu.model.edits import EXCLUDE, REMOVE_SOURCE, REMOVED, Edit
from citu.model.passages import document_of
from citu.store import edits


def applied_edits(database: sqlite3.Connection) -> list[Edit]:
    """List the edits that the attached build shows. A removed source is out before the first build too."""
    applied = {
        number for (number,) in database.execute("SELECT edit FROM built.applied WHERE problem IS NULL")
    }
    return [edit for edit in edits.read_all(database) if edit.number in applied or edit.kind == REMOVED]


def excluded_by(database: sqlite3.Connection, made: Collection[Edit], among: Collection[int]) -> set[int]:
    """Give those of these documents that the edits name, that a removed source gave, or that reprint either.

    Only a reprint that came after the edit stays out: the user saw the earlier ones, and left them.
    """
    named = [
        (edit, _named(database, edit))
        for edit in made
        if edit.kind in (EXCLUDE, REMOVE_SOURCE) and edit.unit == "document" and among
    ]
    excluded = {number for _, numbers in named for number in numbers}.intersection(among)
    # A reprint of a removed source's text is another source's, and stays.
    excluded |= {n for edit in made if edit.kind == REMOVED for n in edit.documents}.intersection(among)
    # Edits made on the same map are looked at together, so that each text is read once for all of them.
    for newest in {edit.newest for edit, _ in named}:
        gone = {
            n
            for edit, numbers in named
            if edit.newest == newest
            for n in numbers
            if n <= newest or edit.kind == EXCLUDE
        }
        later = sorted(number for number in among if number > newest and number not in excluded)
        if gone and later:
            excluded.update(_repeating(database, later, sorted(gone), newest))
    return excluded


def excluded_passages(passages: Passages, made: Iterable[Edit], among: Collection[int]) -> set[int]:
    """Give those of these passages that edits of passages name, or that repeat such a one in a later document."""
    excluded: set[int] = set()
    for edit in made:
        if edit.kind == EXCLUDE and edit.unit != "document" and among:
            excluded |= passages.covered(edit.documents, among)
            if later := sorted((n for n in among if document_of(n) > edit.newest), key=document_of):
                from extraction.duplicates import copies_among  # numba is slow to load

                gone = list(passages.texts(sorted(edit.documents, key=document_of)))
                there = [passage.number for passage in passages.read(later)]
                excluded.update(compress(there, copies_among(list(passages.texts(there)), gone)))
    return excluded


def _repeating(database: sqlite3.Connection, later: list[int], gone: list[int], newest: int) -> Iterator[int]:
    """List those of the later documents that repeat one that is gone, unless its very text was left on the map."""
    from extraction.duplicates import copies_among  # numba is slow to load

    rows = database.execute(
        """WITH gone AS (SELECT number, text FROM documents WHERE number IN (SELECT value FROM json_each(?1)))
           SELECT number FROM gone WHERE text NOT IN (
               SELECT text FROM documents WHERE number <= ?2 AND number NOT IN (SELECT number FROM gone)
               AND text IN (SELECT text FROM gone))""",
        (to_json(gone), newest),
    )
    read_texts = Passages(database, None).texts
    originals = list(read_texts([number for (number,) in rows]))
    return compress(later, copies_among(list(read_texts(later)), originals))


def _named(database: sqlite3.Connection, edit: Edit) -> Collection[int]:
    if edit.kind == EXCLUDE:
        return edit.documents
    return [row[0] for row in database.execute("SELECT number FROM documents WHERE source = ?", edit.words)]
