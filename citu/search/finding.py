"""Find every matching document: through the index as far as it reaches, and by reading the rest."""

import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from citu.search import index
from citu.search.query import Query

Answer = TypeVar("Answer")


class Recent(Generic[Answer]):
    """The last few answers, while the documents stay as they are. Clicks ask the same again and again."""

    KEPT = 8

    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, Answer] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, database: sqlite3.Connection, question: Hashable, answer: Callable[[], Answer]) -> Answer:
        reach = index.latest(database)
        last = database.execute("SELECT digest FROM documents WHERE number = ?", reach[:1]).fetchone()
        key = index.folder_of(database), reach, index.witness(database, reach), last and last[0], question
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
                return self._answers[key]
        found = answer()
        with self._lock:
            self._answers[key] = found
            if len(self._answers) > self.KEPT:
                self._answers.popitem(last=False)
        return found


_FOUND: Recent[tuple[int, ...]] = Recent()


def find(database: sqlite3.Connection, query: Query, facts: str) -> tuple[int, ...]:
    """The documents' numbers, in order. `facts` is a condition on their source, date and columns."""
    return _FOUND.get(database, (query, facts), lambda: _find(database, query, facts))


def _find(database: sqlite3.Connection, query: Query, facts: str) -> tuple[int, ...]:
    with index.reading(database) as (usable, reach):
        try:
            found = set(index.look_up(usable, query, facts) if usable else ())
        except sqlite3.DatabaseError:  # the scan answers, and the next search indexes anew
            found, reach = set(), index.Reach()
            index.discard(index.folder_of(database))
    revised = database.execute("SELECT document FROM revisions WHERE number > ?", (reach.revision,))
    found.difference_update(number for (number,) in revised)
    rest = f"FROM documents WHERE number IN ({index.behind(reach)}) AND {facts or 1}"
    if query:
        rows = database.execute(f"SELECT number, title, text {rest}")
        found.update(number for number, title, text in rows if query.matches(title, text))
    else:
        found.update(number for (number,) in database.execute(f"SELECT number {rest}"))
    return tuple(sorted(found))
