"""Find every matching document: through the index as far as it reaches, and by reading the rest."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from citu.atlas.text import index
from citu.model.query import Query, Term
from citu.store.revisions import Reach
from extraction.folding import fold


def any_of(phrases: Iterable[str]) -> Query:
    """Make the query that finds these phrases as they are written, with no syntax in them."""
    return Query("any", tuple(map(Term.of, phrases)))


def find(folder: Path, database: sqlite3.Connection, query: Query) -> list[int]:
    """List the numbers of the stored documents that match, excluded ones too."""
    with index.reading(folder, database) as (usable, reach):
        try:
            found = set(index.look_up(usable, query) if usable else ())
        except sqlite3.DatabaseError:  # the scan answers, and the next search indexes anew
            found, reach = set(), Reach()
            index.discard(folder)
    revised = "SELECT document FROM revisions WHERE number > :revision"
    found.difference_update(number for (number,) in database.execute(revised, reach._asdict()))
    rest = database.execute(
        f"""SELECT number, title, text FROM documents WHERE number > :document
            UNION ALL SELECT number, title, text FROM documents WHERE number <= :document AND number IN ({revised})""",
        reach._asdict(),
    )
    found.update(number for number, title, text in rest if query.matches(fold(title), fold(text)))
    return sorted(found)
