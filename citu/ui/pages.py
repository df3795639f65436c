"""Serve the app's pages, which differ only in their script and style sheet, and the files that those load."""

import mimetypes
from pathlib import Path
from string import Template

from starlette.responses import HTMLResponse
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

PAGES = {
    "home": ("home/home-page.js", "app.css"),
    "project": ("home/project-page.js", "app.css"),
    "framed": ("framed.js", "app.css"),
    "experiment": ("experiment/experiment.js", "experiment/experiment.css"),
}


def web_files() -> BaseRoute:
    # Python would believe Windows' registry, where some programs enter types that browsers then refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    files = StaticFiles(directory=Path(__file__).parents[1] / "web")
    return Mount("/citu/web", routes=[*map(_page, PAGES), Mount("/", files)])


def _page(name: str) -> Route:
    script, style = PAGES[name]
    shell = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))
    return Route(f"/{name}.html", lambda _: HTMLResponse(shell.substitute(script=script, style=style)))
