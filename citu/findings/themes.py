"""Keep the user's own themes: queries with names, which may overlap."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from citu.atlas import Atlas
from citu.findings.views import Coverage, Suggestion, Theme
from citu.model.errors import UserError
from citu.model.query import Query
from citu.model.selection import Selection
from citu.store import themes
from citu.store.database import connect, transaction

LONGEST_NAME = 60
UNCOVERED_PHRASES = 20


class Themes:
    """A project's themes. Iterating gives each with its count in the whole project."""

    def __init__(self, folder: Path, view: Callable[[], Atlas]) -> None:
        self._folder, self._view = folder, view

    def __iter__(self) -> Iterator[Theme]:
        return iter(_counted(self._view(), Selection()))

    def queries(self) -> dict[str, str]:
        """Give each theme's name → its query, without counting anything."""
        with connect(self._folder) as database:
            return themes.read(database)

    def add(self, name: str, query: str) -> str | None:
        """Store a theme. If there is one of this name, replace its query, and give the one that it had."""
        name, query = _checked(name, query)
        with connect(self._folder) as database, transaction(database):
            earlier = themes.read(database).get(name)
            themes.put(database, name, query)
        return earlier

    def change(self, name: str | None, new_name: str, query: str) -> str:
        """Give a theme another name and query, or with None make a new one, and give its name as it is stored.

        No other theme is replaced.
        """
        new_name, query = _checked(new_name, query)
        with connect(self._folder) as database, transaction(database):
            if new_name != name and new_name in themes.read(database):
                raise UserError("themes.taken", name=new_name)
            themes.rename(database, name or new_name, new_name)
            themes.put(database, new_name, query)
        return new_name

    def remove(self, name: str) -> str:
        """Delete a theme, and give its query."""
        name = " ".join(name.split())
        with connect(self._folder) as database, transaction(database):
            if (query := themes.read(database).get(name)) is None:
                raise UserError("themes.unknown", name=name)
            themes.delete(database, name)
        return query

    def coverage(self, selection: Selection | None = None) -> Coverage:
        """Count the selected documents in each theme, and those in none, with the phrases that lead there."""
        from citu.findings.phrase_list import ranked

        atlas, selection = self._view(), selection or Selection()
        uncovered = atlas.select(replace(selection, unthemed=True))
        phrases = tuple(one.phrase for one in ranked(atlas, uncovered, UNCOVERED_PHRASES, None))
        return Coverage(_counted(atlas, selection), atlas.select(selection).count, uncovered.count, phrases)

    def suggest(self, query: str) -> list[Suggestion]:
        """List phrases that would extend a theme with this query."""
        from citu.findings.suggestions import suggestions

        return suggestions(self._view(), query)


def _counted(atlas: Atlas, selection: Selection) -> tuple[Theme, ...]:
    return tuple(
        Theme(name, query, atlas.select(replace(selection, themes=(*selection.themes, name))).count)
        for name, query in atlas.themes().items()
    )


def _checked(name: str, query: str) -> tuple[str, str]:
    name, query = " ".join(name.split()), " ".join(query.split())
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise UserError("themes.bad_name", most=LONGEST_NAME)
    if not Query.parse(query).parts:
        raise UserError("themes.no_query")
    return name, query.encode(errors="replace").decode()
