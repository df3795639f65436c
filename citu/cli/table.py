"""The commands that count a project in a table, and keep its themes."""

import json
from typing import Annotated

from cyclopts import App, Parameter, validators

from citu.cli.options import AsJson, FilterOptions, Folder, typed_query
from citu.cli.terminal import plain, say, tell, waiting
from citu.findings.views import Rows, Table
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.project import DEFAULT_FOLDER, Project

MOST_FOR_PROGRAMS = 10_000
MOST_FOR_READERS = 60
_MARKS = {1: "+", 0: "", -1: "-"}

Words = Annotated[str, Parameter(allow_leading_hyphen=True)]


def table(
    by: str,
    /,
    *words: Words,
    rows: Annotated[Rows, Parameter(show_default=True)] = "regions",
    phrase: tuple[str, ...] = (),
    shares: bool = False,
    most: Annotated[int | None, Parameter(validator=validators.Number(gte=1))] = None,
    query: str = "",
    filters: FilterOptions | None = None,
    as_json: AsJson = False,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Count regions, themes or phrases by a column, the sources or periods."""
    project = Project(folder)
    selection = (filters or FilterOptions()).selection(typed_query("table", *words, query))
    if rows == "themes" and not project.themes.queries():
        raise UserError("themes.none")
    most = most or (MOST_FOR_PROGRAMS if as_json else MOST_FOR_READERS)
    with waiting():
        if rows != "regions" or phrase or selection.query:
            _prepare(project)
        found = project.table(by, selection, rows=rows, phrases=phrase, most=most)
    if as_json:
        for cell in found.cells():
            print(json.dumps(vars(cell) | {"unit": found.count.unit}, ensure_ascii=False))
    elif found.values and found.rows:
        _print(found, shares=shares)
    for note in found.notes():
        tell(note)
    if not as_json and any(map(any, found.leanings)):
        tell(Message("tables.marks"))


def _print(found: Table, *, shares: bool) -> None:
    """Print it with tabs, so that it can be pasted into a spreadsheet. The label is last, as its width varies."""
    print(*map(plain, found.values), sep="\t")
    for row, leanings in zip(found.rows, found.leanings, strict=True):
        figures = [f"{share:.1%}" for share in row.shares] if shares else row.counts
        cells = (f"{figure}{_MARKS[leaning]}" for figure, leaning in zip(figures, leanings, strict=True))
        print(*cells, plain(row.label), sep="\t")
    print(*found.totals, Message("tables.all"), sep="\t")


theme = App(name="theme")


@theme.command(name="add")
def add_theme(name: str, /, *query: Words, folder: Folder = DEFAULT_FOLDER) -> None:
    """Save a search as a theme, or give a theme another search."""
    project, typed = Project(folder), typed_query("theme add", *query)
    if earlier := project.themes.add(name, typed):
        tell(Message("themes.replaced", query=earlier))
    with waiting():
        _prepare(project)
        count = project.count(Selection(typed))
    say(Message("themes.added", name=name, count=count.message()))


@theme.command(name="list")
def list_themes(*, as_json: AsJson = False, folder: Folder = DEFAULT_FOLDER) -> None:
    """List the themes, with their searches and their numbers of documents."""
    project = Project(folder)
    if not project.themes.queries():
        return tell(Message("themes.none"))
    with waiting():
        _prepare(project)
        themes = list(project.themes)
    for one in themes:
        fields = {"name": one.name, "query": one.query, "count": one.count.documents}
        if as_json:
            print(json.dumps(fields | {"unit": one.count.unit}, ensure_ascii=False))
        else:
            print(*(plain(str(field)) for field in fields.values()), sep="\t")
    return tell(Message("themes.uncovered", count=project.count(Selection(unthemed=True)).message()))


@theme.command(name="remove")
def remove_theme(name: str, /, *, folder: Folder = DEFAULT_FOLDER) -> None:
    """Delete a theme. Its documents stay."""
    say(Message("themes.removed", name=name, query=Project(folder).themes.remove(name)))


def _prepare(project: Project) -> None:
    """Index the texts first, as each row would otherwise read them all."""
    if project.search_backlog():
        project.prepare_search()
