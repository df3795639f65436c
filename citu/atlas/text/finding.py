"""Find every matching document: through the index as far as it reaches, and by reading the rest."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from citu.atlas.text import index
from citu.model.query import Query, Term, searched
from citu.store.revisions import Reach


def any_of(phrases: Iterable[str]) -> Query:
    """Make the query that finds these phrases as they are written, with no syntax in them."""
    return Query("any", tuple(map(Term.of, phrases)))


def find_each(folder: Path, database: sqlite3.Connection, queries: Sequence[Query]) -> list[set[int]]:
    """Give for each query the stored documents that match, excluded ones too.

    What the index lacks is read and folded only once.
    """
    with index.reading(folder, database) as (usable, reach):
        try:
            found = [set(index.look_up(usable, query) if usable else ()) for query in queries]
        except sqlite3.DatabaseError:  # the scan answers, and the next search indexes anew
            found, reach = [set() for _ in queries], Reach()
            index.discard(folder)
    revised = "SELECT document FROM revisions WHERE number > :revision"
    outdated = {number for (number,) in database.execute(revised, reach._asdict())}
    for numbers in found:
        numbers -= outdated
    rest = database.execute(
        f"""SELECT number, title, text FROM documents WHERE number > :document
            UNION ALL SELECT number, title, text FROM documents WHERE number <= :document AND number IN ({revised})""",
        reach._asdict(),
    )
    for number, title, text in rest:
        keys = searched(title), searched(text)
        for numbers, query in zip(found, queries, strict=True):
            if query.matches(*keys):
                numbers.add(number)
    return found
