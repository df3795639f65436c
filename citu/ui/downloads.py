"""Exports for the browser. Each is written in a thread, while its page watches, and is then fetched."""

import uuid
from pathlib import Path
from tempfile import TemporaryDirectory

from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from citu import Project, Selection
from citu.exports import FORMATS
from citu.model.errors import UserError
from citu.model.languages import Language
from citu.model.messages import Message
from citu.store import names
from citu.ui.answers import Arguments
from citu.ui.replies import language_of, reply
from citu.ui.tasks import Task

KEPT = 4
"""Files that wait to be fetched. Closed pages and failed exports leave more, and the oldest goes."""


async def workbook(request: Request) -> Response:
    """Answer with a workbook of the rows that the page has sent, which are those of one chart or table."""
    from citu.exports.spreadsheets import view_workbook  # XlsxWriter is slow to load

    view = await request.json()
    return Response(await run_in_threadpool(view_workbook, view["rows"], view["about"], language_of(request)))


class _Download:
    def __init__(self, project: Project, suffix: str, selection: Selection, language: Language) -> None:
        self.name = f"{names.for_a_file(project.name)}{suffix}"
        self._scratch = TemporaryDirectory(prefix="citu-", ignore_cleanup_errors=True)
        self.file = Path(self._scratch.name) / f"export{suffix}"
        self.task = Task(lambda progress: project.export(self.file, selection, progress, language=language))

    def discard(self) -> None:
        self.task.cancel()
        self._scratch.cleanup()


class Downloads:
    def __init__(self) -> None:
        self._downloads: dict[str, _Download] = {}

    def start(self, project: Project, arguments: Arguments) -> str:
        if arguments["suffix"] not in FORMATS:
            raise UserError("app.unknown_format", formats=list(FORMATS))
        ticket = uuid.uuid4().hex
        selection = Selection.from_url(arguments["selection"])
        language: Language = "zh" if arguments.get("language") == "zh" else "en"
        self._downloads[ticket] = _Download(project, arguments["suffix"], selection, language)
        for old in list(self._downloads)[:-KEPT]:
            self._drop(old)
        return ticket

    def watch(self, _: Project, arguments: Arguments) -> object:
        download = self._downloads.get(arguments["ticket"])
        if download is None:
            return None
        report = download.task.result()
        return {"share": download.task.share, "done": bool(report), "count": report and vars(report.count)}

    def cancel(self, _: Project, arguments: Arguments) -> None:
        self._drop(arguments["ticket"])

    def fetch(self, request: Request) -> Response:
        ticket = request.query_params.get("ticket", "")
        download = self._downloads.get(ticket)
        if download is None or not download.task.is_done() or not download.file.exists():
            return reply(request, {"error": Message("app.download_gone")}, 404)
        return FileResponse(
            download.file, filename=download.name, background=BackgroundTask(self._drop, ticket)
        )

    def _drop(self, ticket: str) -> None:
        if download := self._downloads.pop(ticket, None):
            download.discard()
