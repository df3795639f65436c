"""Take a file from the page, or read a listed source again. An upload's name is never used as a path."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from citu import Project
from citu.importers import AddReport, ReadSettings
from citu.importers.files import limits
from citu.importers.files.content import content_of
from citu.importers.report import Remark
from citu.model.dates import ORDERS
from citu.model.errors import UserError
from citu.store.faults import explained
from citu.ui import waits
from citu.ui.replies import reply

SHOWN = 5
"""Remarks of each kind on one file. The rest are counted."""


def route(project: Project) -> BaseRoute:
    async def upload(request: Request) -> Response:
        query = request.query_params
        name = query.get("name", "")
        settings = ReadSettings(
            text_column=tuple(query.getlist("text_column")),
            lines=query["lines"] == "lines" if "lines" in query else None,
            date_order=next((order for order in ORDERS if order == query.get("date_order")), None),
            title_column=query.get("title_column"),
            date_column=query.get("date_column"),
            member=query.get("member") or None,
        )
        if "source" in query:
            reread = partial(
                project.sources.reread, int(query["source"]), settings, file=query.get("file") or None
            )
            return await waits.answer(request, project.folder, lambda: _payload(reread()))
        if problem := limits.file_problem(int(request.headers.get("content-length", 0))):
            return reply(request, _payload(AddReport(0, 0, 0, (Remark(name, "", problem),))))
        with TemporaryFile() as stream:
            return await receive(request, stream) or await waits.answer(
                request, project.folder, lambda: _payload(project.upload(name, content_of(stream), settings))
            )

    return Route("/citu/api/upload", upload, methods=["POST"])


async def receive(request: Request, stream: IO[bytes]) -> Response | None:
    """Write the request's body to a temporary file, or give the reply that says why that failed."""
    try:
        with explained(Path(gettempdir())):
            async for chunk in request.stream():
                stream.write(chunk)
            stream.flush()
    except ClientDisconnect:
        return Response(status_code=400)
    except UserError as error:
        return reply(request, {"error": error.message}, 400)
    return None


def _payload(report: AddReport) -> object:
    """Give the counts, the first remarks, and each member's first question of each kind or on each table."""
    questions: dict[object, object] = {}
    for remark in report.remarks:
        if question := remark.problem.question:
            asked = {
                "file": remark.file,
                "member": remark.member,
                "cause": remark.cause,
                "routine": remark.problem.is_routine,
            }
            subject = question.options if question.rows else question.about
            questions.setdefault((remark.file, remark.member, subject), asked | asdict(question))
    left_out, undated, advice = (
        [remark for remark in report.losing(loss) if not remark.problem.question]
        for loss in ("all", "date", "nothing")
    )
    return {
        "added": report.added,
        "changed": report.changed,
        "unchanged": report.unchanged,
        "leftOut": sum(remark.problem.count for remark in left_out),
        "undated": report.count("date"),
        "remarks": [remark.cause for remark in left_out[:SHOWN] + undated[:SHOWN] + advice[:SHOWN]],
        "questions": list(questions.values()),
    }
