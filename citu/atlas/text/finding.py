"""Find every matching document: through the index as far as it reaches, and by reading the rest."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from citu.atlas.text import index
from citu.model.query import Query, Term
from citu.store.revisions import Reach

if TYPE_CHECKING:  # it loads NumPy
    from citu.atlas.text.scanning import Numbers


def any_of(phrases: Iterable[str]) -> Query:
    """Make the query that finds these phrases as they are written, with no syntax in them."""
    return Query("any", tuple(map(Term.of, phrases)))


def find_each(folder: Path, database: sqlite3.Connection, queries: Sequence[Query]) -> list["Numbers"]:
    """Give for each query the stored documents that match, excluded ones too. One may be listed twice."""
    from citu.atlas.text.scanning import Search

    search, is_damaged = Search(queries), False
    with index.reading(folder, database) as (usable, reach):
        try:
            for block, is_current in index.stored_blocks(usable, database) if usable else ():
                search.scan(block, is_current)
        except index.DamageError:  # the texts answer, and the next search indexes anew
            search, reach, is_damaged = Search(queries), Reach(), True
    if is_damaged:
        index.discard(folder)
    for block in index.missing_blocks(database, reach):
        search.scan(block)
    return search.found()
