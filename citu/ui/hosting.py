"""Put a project's routes where the map's page can reach them: in Streamlit's server, or in one beside it."""

import socket
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import streamlit as st
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import Route
from streamlit import config

from citu import Home, Project, compiling
from citu.ui import secret
from citu.ui.guard import Guard
from citu.ui.home import HomeDesk
from citu.ui.listening import LOOPBACK, listen
from citu.ui.routes import routes

_ports: dict[Path, int | None] = {}
"""A project's folder → the port of its routes, or None for Streamlit's own."""
_starting = threading.Lock()


def hosting(project: Project, open_browser: bool | None = None) -> dict[str, Any]:
    """Give the arguments with which `st.App` serves the project itself, and prints the way in.

    By default it also opens the browser, unless `--server.headless true` is given.
    """
    _ports[project.folder.resolve()] = None
    if open_browser is None:
        # Our config.toml sets it too, but only so that Streamlit asks for no e-mail address.
        is_from_file = config.get_where_defined("server.headless").endswith(".toml")
        open_browser = is_from_file or not st.get_option("server.headless")

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        secret.invite(st.get_option("server.port"), open_browser)
        yield

    compiling.loops.begin()  # while the user chooses what to map
    home = Home()
    home.note(project)
    served = [*routes(project.folder), *HomeDesk(home, project).routes()]
    return {"routes": served, "middleware": [Middleware(Guard)], "lifespan": lifespan}


def port_of(project: Project) -> int | None:
    """Give the port that serves the project, or None if Streamlit's own server does.

    A plain script cannot add routes to that server, so the first call starts another, in a thread.
    """
    folder = project.folder.resolve()
    with _starting:
        if folder not in _ports:
            listener = listen(0)
            _serve_beside(folder, listener)
            _ports[folder] = listener.getsockname()[1]
        return _ports[folder]


def _serve_beside(folder: Path, listener: socket.socket) -> None:
    port, path = st.get_option("server.port"), st.get_option("server.baseUrlPath").strip("/")

    def to_script(_: Request) -> RedirectResponse:
        return RedirectResponse(f"http://{LOOPBACK}:{port}/{path}")

    app = Starlette(routes=[Route("/", to_script), *routes(folder)], middleware=[Middleware(Guard, port)])
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False))
    threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
