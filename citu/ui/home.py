"""The home screen's routes, and below them those of each listed project."""

import os
import signal
import uuid
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.types import Receive, Scope, Send

from citu import Home, Project, jobs
from citu.home.backups import SUFFIX
from citu.home.projects import backup_name
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.sample import practice
from citu.ui import waits
from citu.ui.answers import Arguments
from citu.ui.replies import reply
from citu.ui.routes import routes
from citu.ui.uploads import receive


class HomeDesk:
    """Each address names its project by an id, so tabs on different projects share nothing."""

    def __init__(self, home: Home, own: Project | None = None) -> None:
        """`own` is the project that the server was started for. It is listed as soon as it exists."""
        self._home, self._own = home, own and own.folder.resolve()
        self._routers: dict[str, Router] = {}
        self._backups: dict[str, tuple[TemporaryDirectory[str], str]] = {}

    def routes(self) -> list[BaseRoute]:
        orders: dict[str, Callable[[Arguments], object]] = {
            "create": lambda given: self._home.id_of(self._home.create(given["name"])),
            "open": lambda given: self._home.id_of(self._home.open(_typed_folder(given["folder"]))),
            "visit": lambda given: self._home.note(self._project(given)),
            "demo": self._demo,
            "rename": lambda given: self._home.rename(self._project(given), given["name"]),
            "back-up": self._back_up,
            "delete": self._delete,
            "forget": self._forget,
        }
        return [
            self._route("projects", self._list, "GET"),
            *(self._route(name, order, "POST") for name, order in orders.items()),
            Route("/citu/home/backup", self._fetch),
            *(Route(f"/citu/home/practice/{key}", partial(_practice_file, key)) for key in practice.FILES),
            Route("/citu/home/restore", self._restore, methods=["POST"]),
            Route("/citu/home/quit", _quit, methods=["POST"]),
            waits.route("/citu/home"),
            Mount("/citu/projects", self._serve_project),
        ]

    def _route(self, name: str, answer: Callable[[Arguments], object], method: str) -> BaseRoute:
        async def endpoint(request: Request) -> Response:
            arguments = await request.json() if method == "POST" else request.query_params
            return await waits.answer(request, self._home.folder, lambda: answer(arguments))

        return Route(f"/citu/home/{name}", endpoint, methods=[method])

    async def _serve_project(self, scope: Scope, receive: Receive, send: Send) -> None:
        id, _, rest = scope["path"].removeprefix("/citu/projects/").partition("/")
        try:
            project = self._home.with_id(id)
        except UserError as error:
            await reply(Request(scope), {"error": error.message}, 400)(scope, receive, send)
            return
        if id not in self._routers:
            self._routers[id] = Router(routes(project.folder))
        await self._routers[id]({**scope, "path": f"/citu/{rest}", "root_path": ""}, receive, send)

    def _project(self, arguments: Arguments) -> Project:
        return self._home.with_id(arguments["id"])

    def _list(self, _: Arguments) -> object:
        if self._own and all(listed.folder != self._own for listed in self._home):
            self._home.note(self._own)
        projects = [
            {"id": listed.id, "name": listed.name, "folder": _legible(listed.folder), "opened": listed.opened}
            | {"missing": listed.is_missing, "working": not listed.is_missing and _is_working(listed.folder)}
            for listed in self._home
        ]
        return {"projects": projects, "folder": _legible(self._home.folder)}

    def _demo(self, _: Arguments) -> str:
        project = self._home.demo(build=False)
        if not (project.status().documents or _is_working(project.folder)):
            jobs.start(project, [], sample=True)
        return self._home.id_of(project)

    def _delete(self, arguments: Arguments) -> None:
        project = self._project(arguments)
        self._routers.pop(arguments["id"], None)  # with the maps that they hold open
        self._home.delete(project)

    def _forget(self, arguments: Arguments) -> None:
        for listed in self._home:
            if listed.id == arguments["id"]:
                self._home.forget(listed.folder)

    def _back_up(self, arguments: Arguments) -> str:
        """Write the file, and give the ticket by which it is fetched. One that never is goes with the server."""
        project, ticket = self._project(arguments), uuid.uuid4().hex
        scratch = TemporaryDirectory(prefix="citu-", ignore_cleanup_errors=True)
        self._home.back_up(project, _backup_in(scratch.name))
        self._backups[ticket] = scratch, backup_name(project.folder) + SUFFIX
        return ticket

    def _fetch(self, request: Request) -> Response:
        if (backup := self._backups.pop(request.query_params.get("ticket", ""), None)) is None:
            return reply(request, {"error": Message("app.download_gone")}, 404)
        scratch, name = backup
        return FileResponse(
            _backup_in(scratch.name), filename=name, background=BackgroundTask(scratch.cleanup)
        )

    async def _restore(self, request: Request) -> Response:
        with TemporaryDirectory(prefix="citu-", ignore_cleanup_errors=True) as scratch:
            file = _backup_in(scratch)
            with file.open("wb") as stream:
                if refusal := await receive(request, stream):
                    return refusal
            return await waits.answer(
                request, self._home.folder, lambda: self._home.id_of(self._home.restore(file))
            )


def _practice_file(key: str, _: Request) -> Response:
    name, compose = practice.FILES[key]
    headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(name)}"}
    return Response(compose(), headers=headers, media_type="application/octet-stream")


async def _quit(request: Request) -> Response:
    """End the server as Ctrl-C does, once it has answered. Jobs have their own processes, and go on."""
    response = reply(request, None)
    response.background = BackgroundTask(signal.raise_signal, signal.SIGINT)
    return response


def _is_working(folder: Path) -> bool:
    try:
        job = jobs.latest(Project(folder))
    except UserError:  # which the project's own page tells
        return False
    return bool(job and job.running)


def _backup_in(folder: str) -> Path:
    return Path(folder) / f"backup{SUFFIX}"


def _typed_folder(typed: str) -> str:
    """Windows' "Copy as path" adds quotes."""
    return os.path.expanduser(typed.replace("\0", "").strip().strip('"'))  # noqa: PTH111 - Path's raises


def _legible(folder: Path) -> str:
    return str(folder).encode(errors="replace").decode()
