"""What the page asks the server. Each question is one small request, so a click reruns no script."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from citu import Project, jobs, payloads
from citu.atlas import sharing_connections
from citu.model.errors import UserError
from citu.ui import corrections, crawls, sources, themes, trends, uploads, views, waits
from citu.ui.answers import Answer, Arguments
from citu.ui.downloads import Downloads, workbook
from citu.ui.naming import NamingDesk
from citu.ui.pages import web_files
from citu.ui.preparing import MapDesk
from citu.ui.searches import SearchDesk
from citu.ui.state import state
from citu.ui.trials import TrialDesk


def routes(folder: Path) -> list[BaseRoute]:
    project = Project(folder.resolve(), rebuilds=False)  # the page has a lost map rebuilt as a job
    questions: dict[str, Answer] = {
        "state": state,
        "map": _map,
        "branch": _branch,
        "lineage": _lineage,
        "dot": _dot,
        "entries": _entries,
        "summary": _summary,
        "reading": _reading,
        "versions": _versions,
        "accounts": crawls.accounts,
        **trends.QUESTIONS,
        **themes.QUESTIONS,
        **views.QUESTIONS,
    }
    orders: dict[str, Answer] = {
        "plan": crawls.plan,
        "start": crawls.start,
        "update": crawls.update,
        "redraw": _redraw,
        "restore": _restore,
        "stop": _stop,
        "prepare-map": MapDesk().prepare,
        "prepare-tools": trends.prepare,
        **themes.ORDERS,
    }
    searches = SearchDesk()
    questions |= searches.questions()
    orders["prepare-search"] = searches.prepare
    downloads = Downloads()
    questions["export"] = downloads.watch
    orders |= {"start-export": downloads.start, "cancel-export": downloads.cancel}
    questions |= corrections.QUESTIONS
    orders |= corrections.ORDERS
    questions |= sources.QUESTIONS
    orders |= sources.ORDERS
    naming = NamingDesk()
    questions["naming"] = naming.watch
    orders |= {"plan-naming": naming.plan, "start-naming": naming.start, "cancel-naming": naming.cancel}
    desk = TrialDesk()
    questions["trial"], orders["judge"] = desk.trial, desk.judge
    return [
        Route("/citu/api/download", downloads.fetch),
        Route("/citu/api/workbook", workbook, methods=["POST"]),
        uploads.route(project),
        waits.route("/citu/api"),
        corrections.submap_routes(project.folder, routes),
        web_files(),
        *(
            Route(f"/citu/api/{name}", _endpoint(project, answer), methods=[method])
            for method, answers in (("GET", questions), ("POST", orders))
            for name, answer in answers.items()
        ),
    ]


def _endpoint(project: Project, answer: Answer) -> Callable[[Request], Awaitable[Response]]:
    turn, question = asyncio.Lock(), sharing_connections()(answer)

    async def endpoint(request: Request) -> Response:
        arguments = await request.json() if request.method == "POST" else request.query_params
        work = partial(answer if request.method == "POST" else question, project, arguments)
        if answer not in trends.SLOW:
            return await waits.answer(request, project.folder, work)
        async with turn:
            if await request.is_disconnected():
                return Response(status_code=204)
            return await waits.answer(request, project.folder, work)

    return endpoint


def _map(project: Project, _: Arguments) -> object:
    atlas = project.atlas()
    return atlas and payloads.whole_map(atlas)


def _branch(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    return atlas and payloads.branch(atlas, int(arguments["region"]), arguments["dots"] == "1")


def _lineage(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    return atlas.tree.lineage(int(arguments["region"])) if atlas else []


def _dot(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    return atlas and payloads.dot(atlas, arguments["id"])


def _entries(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    entries = atlas.entries(int(arguments["region"]), int(arguments["offset"])) if atlas else []
    return [asdict(entry) for entry in entries]


def _summary(project: Project, arguments: Arguments) -> object:
    atlas, region = project.atlas(), int(arguments["region"])
    return asdict(project.summary(region)) if atlas and region in atlas.tree.parent else None


def _reading(project: Project, arguments: Arguments) -> object:
    atlas = project.atlas()
    reading = atlas.read(arguments["id"]) if atlas else None
    if not (atlas and reading):
        return None
    return payloads.reading(reading) | {"columns": atlas.columns_of(reading.document)}


def _versions(project: Project, arguments: Arguments) -> object:
    return [
        {"number": version.number, "replaced": version.replaced}
        | {field: getattr(version.document, field) for field in ("title", "date", "source", "text")}
        for version in project.versions(arguments["id"])
    ]


def _restore(project: Project, arguments: Arguments) -> None:
    job = jobs.latest(project)
    if job and job.running:  # its map would be made from the text that is about to go
        raise UserError("app.job_running")
    project.restore(arguments["id"], arguments["version"])
    jobs.start(project, [])


def _redraw(project: Project, _: Arguments) -> None:
    jobs.start(project, [], fresh=True)


def _stop(project: Project, _: Arguments) -> None:
    jobs.stop(project)
