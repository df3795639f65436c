"""Take a file from the page, or read a listed source again. An upload's name is never used as a path."""

from dataclasses import asdict
from functools import partial

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from citu import Project
from citu.importers import AddReport, ReadSettings
from citu.importers.files import limits
from citu.importers.report import Remark
from citu.model.dates import ORDERS
from citu.model.errors import UserError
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
        try:
            if "source" in query:
                reread = partial(project.sources.reread, file=query.get("file") or None)
                report = await run_in_threadpool(reread, int(query["source"]), settings)
            elif problem := limits.file_problem(int(request.headers.get("content-length", 0))):
                report = AddReport(0, 0, 0, (Remark(name, "", problem),))
            else:
                report = await run_in_threadpool(project.upload, name, await request.body(), settings)
        except UserError as error:
            return reply(request, {"error": error.message}, 400)
        except ClientDisconnect:
            return Response(status_code=400)
        return reply(request, _payload(report))

    return Route("/citu/api/upload", upload, methods=["POST"])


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
        "leftOut": len(left_out),
        "undated": len(report.losing("date")),
        "remarks": [remark.cause for remark in left_out[:SHOWN] + undated[:SHOWN] + advice[:SHOWN]],
        "questions": list(questions.values()),
    }
