"""What the page asks and orders about the user's own themes."""

from dataclasses import asdict

from citu import Project, Selection
from citu.model.query import Query
from citu.ui.answers import Answer, Arguments


def _coverage(project: Project, arguments: Arguments) -> object:
    return asdict(project.themes.coverage(Selection.from_url(arguments["selection"])))


def _suggestions(project: Project, arguments: Arguments) -> object:
    query = arguments["query"]
    parts = Query.parse(query).parts
    return {
        "count": project.count(Selection(query)).documents,
        "suggestions": list(map(vars, project.themes.suggest(query))),
        "isChoice": len(parts) == 1 and getattr(parts[0], "needs", "") != "none",
    }


def _save(project: Project, arguments: Arguments) -> str:
    return project.themes.change(arguments["name"], arguments["newName"], arguments["query"])


QUESTIONS: dict[str, Answer] = {"coverage": _coverage, "suggestions": _suggestions}
ORDERS: dict[str, Answer] = {
    "save-theme": _save,
    "remove-theme": lambda project, arguments: project.themes.remove(arguments["name"]),
}
