"""Exports for the browser. Each is written in a thread, while its page watches, and is then fetched."""

import threading
import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from citu import Project, Selection
from citu.exports import FORMATS
from citu.model.errors import UserError
from citu.ui.answers import Arguments

KEPT = 4
"""Files that wait to be fetched. More are left only by pages that were closed, and the oldest goes."""


class _Cancelled(Exception):
    pass


class _Download:
    def __init__(self, project: Project, suffix: str, selection: Selection) -> None:
        self.name = f"{project.folder.name}{suffix}"
        self.state: dict[str, object] = {"share": 0.0, "done": False}
        self.problem: str | None = None
        self._scratch = TemporaryDirectory(prefix="citu-", ignore_cleanup_errors=True)
        self.file = Path(self._scratch.name) / f"export{suffix}"
        self._wanted = True
        self._thread = threading.Thread(target=self._write, args=[project, selection], daemon=True)
        self._thread.start()

    def _write(self, project: Project, selection: Selection) -> None:
        try:
            report = project.export(self.file, selection, self._advance)
            self.state = {"share": 1.0, "done": True, "documents": report.documents}
        except _Cancelled:
            pass
        except UserError as error:
            self.problem = str(error)
        except Exception as error:
            self.problem = f"The export failed: {error}"
            raise

    def _advance(self, _: str, share: float) -> None:
        if not self._wanted:
            raise _Cancelled
        self.state = {"share": share, "done": False}

    def discard(self) -> None:
        self._wanted = False
        self._thread.join()
        self._scratch.cleanup()


class Downloads:
    def __init__(self) -> None:
        self._downloads: dict[str, _Download] = {}

    def start(self, project: Project, arguments: Arguments) -> str:
        if arguments["suffix"] not in FORMATS:
            raise UserError(f"Choose one of {' '.join(FORMATS)}.")
        ticket = uuid.uuid4().hex
        selection = Selection.from_url(arguments["selection"])
        self._downloads[ticket] = _Download(project, arguments["suffix"], selection)
        for old in list(self._downloads)[:-KEPT]:
            self._drop(old)
        return ticket

    def watch(self, _: Project, arguments: Arguments) -> object:
        download = self._downloads.get(arguments["ticket"])
        if download and download.problem:
            self._drop(arguments["ticket"])
            raise UserError(download.problem)
        return download and download.state

    def cancel(self, _: Project, arguments: Arguments) -> None:
        self._drop(arguments["ticket"])

    def fetch(self, request: Request) -> Response:
        ticket = request.query_params.get("ticket", "")
        download = self._downloads.get(ticket)
        if download is None or not download.state["done"]:
            return PlainTextResponse("This file is gone. Export it again.", 404)
        return FileResponse(
            download.file, filename=download.name, background=BackgroundTask(self._drop, ticket)
        )

    def _drop(self, ticket: str) -> None:
        if download := self._downloads.pop(ticket, None):
            download.discard()
