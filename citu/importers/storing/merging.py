"""Find which stored document each row of a file is, among the known files that it may be a state or a copy of."""

import re
import sqlite3
from collections.abc import Iterator
from itertools import chain, compress
from operator import not_

from citu.importers.files.batch import Batch, Documents, mark
from citu.importers.files.file import ReadSettings
from citu.importers.storing import first_readings, known_files
from citu.importers.storing.known_files import KnownRows
from citu.importers.storing.plans import Plan
from citu.importers.tables.own_exports import Exported
from citu.model.document import Document


def plan(database: sqlite3.Connection, batch: Batch, given: ReadSettings) -> Plan:
    """`given` holds the answers that the user has just given."""
    found, rows = batch.found, batch.documents
    if Exported in rows.kinds:
        rows = Documents(row for row in rows if not _is_own_export(database, row))
    whole = first_readings.whole_text(batch)
    lines = _line_marks(batch, whole)
    result = Plan(batch, rows, redates=given.date_column is not None)
    edits: list[tuple[KnownRows, Iterator[tuple[int, int]]]] = []
    for file in known_files.candidates(database, found, chain(rows.marks, lines)):
        is_namesake, is_identical = file.is_namesake(found), file.digest == found.digest
        if (
            is_identical
            and file.place == found.place
            and file.answers == batch.settings
            and known_files.count_rows(database, file) >= len(rows)
        ):
            return Plan(batch, Documents())
        wanted = chain(lines, compress(rows.marks, map(not_, result.numbers)))
        is_likely = is_namesake or is_identical or (whole and file.may_be_moved(found))
        if not (is_likely or known_files.has_any(database, file, wanted)):
            continue
        from citu.importers.storing import linking  # NumPy is slow to load, and a new file needs none

        is_succeeded = is_namesake or file.is_gone()
        old = KnownRows(database, file.number)
        if whole and not file.digest and linking.supersede(result, file, old, whole, is_succeeded):
            continue
        if (
            not result.links
            and (is_succeeded or is_identical)
            and linking.is_cut_otherwise(result, file, old, given)
        ):
            return result
        if rows and old:
            edits.append((old, linking.link_rows(result, file, old, given, is_succeeded)))
    for old, edited in edits:  # last, as another file may have the row unedited
        for now, was in edited:
            if old.is_own[was]:
                result.link(now, old, was, replaces=True)
    return result


def _line_marks(batch: Batch, whole: str) -> set[int]:
    """Mark a text and its first lines, to find a file that was stored with its headline, or line by line."""
    lines = first_readings.lines(whole)[:1000] if batch.found.file.suffix == ".txt" else []
    return {mark(Document(text)) for text in [whole, *lines] if text}


def _is_own_export(database: sqlite3.Connection, row: Document) -> bool:
    """Tell whether an exported row is a document of this project, now or before.

    An ellipsis may stand for the end of a long text, or for an excluded passage.
    """
    if not isinstance(row, Exported):
        return False
    texts = database.execute(
        """SELECT title, text FROM documents WHERE id = ?1
           UNION ALL SELECT v.title, v.text FROM versions AS v
           JOIN documents ON documents.number = document WHERE id = ?1""",
        (row.id,),
    )
    start, *rest = re.split("… *", row.text)
    return any(
        text.startswith(start) and all(piece in text for piece in rest) if row.text else title == row.title
        for title, text in texts
    )
