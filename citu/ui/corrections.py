"""The page's orders to correct the map, to rebuild it, and to map a selection."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from starlette.requests import Request
from starlette.routing import BaseRoute, Mount, Router
from starlette.types import Receive, Scope, Send

from citu import Project, jobs, submaps
from citu.model.errors import UserError
from citu.model.selection import Selection
from citu.ui.answers import Answer, Arguments
from citu.ui.replies import reply


def _list(project: Project, _: Arguments) -> object:
    return [asdict(correction) for correction in project.corrections]


def _count(project: Project, arguments: Arguments) -> object:
    return asdict(project.count(Selection.from_url(arguments["selection"])))


def _correct(project: Project, arguments: Arguments) -> object:
    chosen = arguments.get("selection")
    documents = arguments.get("documents") if chosen is None else Selection.from_url(chosen)
    # Region ids, and the documents of a selection, must still be those that the user saw.
    is_rebuilt = "build" in arguments and arguments["build"] != project.mapped().build
    if is_rebuilt or (chosen is not None and arguments["count"] != _count(project, arguments)):
        raise UserError("app.map_changed")
    words, regions = arguments.get("words", []), arguments.get("regions", [])
    return asdict(project.corrections.make(arguments["kind"], words, regions, documents))


def _undo(project: Project, arguments: Arguments) -> None:
    project.corrections.undo(arguments["number"], build=False)
    if project.corrections.needs_build:
        with suppress(UserError):  # other work is running: the page offers the build once that has ended
            jobs.start(project, [])


def _map_selection(project: Project, arguments: Arguments) -> str:
    part = project.submap(Selection.from_url(arguments["selection"]), build=False)
    jobs.start(part, [])
    return part.folder.name


def _delete_map(project: Project, arguments: Arguments) -> None:
    job = jobs.latest(Project(submaps.named(project.folder, arguments["name"])))
    if job and job.running:
        raise UserError("app.job_running")
    submaps.delete(project.folder, arguments["name"])


QUESTIONS: dict[str, Answer] = {
    "corrections": _list,
    "count": _count,
    "submaps": lambda project, _: [part.folder.name for part in project.submaps()],
}
ORDERS: dict[str, Answer] = {
    "correct": _correct,
    "undo": _undo,
    "rebuild": lambda project, _: jobs.start(project, []),
    "cancel": lambda project, _: jobs.cancel(project),
    "map-selection": _map_selection,
    "delete-map": _delete_map,
}


def submap_routes(folder: Path, routes: Callable[[Path], list[BaseRoute]]) -> BaseRoute:
    """Serve all that is under /citu/ again under /citu/maps/NAME/ for each map of a selection."""
    routers: dict[Path, Router] = {}

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        name, _, rest = scope["path"].removeprefix("/citu/maps/").partition("/")
        try:
            part = submaps.named(folder, name)
        except UserError as error:
            await reply(Request(scope), {"error": error.message}, 400)(scope, receive, send)
            return
        if part not in routers:
            routers[part] = Router(routes(part))
        await routers[part]({**scope, "path": f"/citu/{rest}", "root_path": ""}, receive, send)

    return Mount("/citu/maps", serve)
