"""Take a file from the page. It is read in memory, so its name never reaches the disk."""

import re
from collections.abc import Sequence

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from citu import Project
from citu.importers import AddReport, ReadSettings
from citu.importers.files import limits
from citu.importers.tables.dates import ORDERS
from citu.importers.texts.lines import HINT
from citu.model.errors import UserError

SHOWN = 5
"""Remarks of each kind on one file. The rest are counted."""


def route(project: Project) -> BaseRoute:
    async def upload(request: Request) -> Response:
        query = request.query_params
        name = query.get("name", "")
        order = next((order for order in ORDERS if order == query.get("order")), None)
        settings = ReadSettings(tuple(query.getlist("column")), "lines" in query, order)
        try:
            if problem := limits.file_problem(int(request.headers.get("content-length", 0))):
                report = AddReport(0, 0, 0, (f"{name}: {problem.cause}",))
            else:
                report = await run_in_threadpool(project.upload, name, await request.body(), settings)
        except UserError as error:
            return JSONResponse({"error": str(error)}, 400)
        except ClientDisconnect:
            return Response(status_code=400)
        return JSONResponse(_payload(name, report))

    return Route("/citu/api/upload", upload, methods=["POST"])


def _payload(name: str, report: AddReport) -> object:
    def shown(remarks: Sequence[str]) -> list[str]:
        return [remark.removeprefix(f"{name}: ") for remark in remarks[:SHOWN]]

    doubts = (re.search("--date-order ([dmyor ]+)$", remark) for remark in report.undated)
    return {
        "added": report.added,
        "changed": report.changed,
        "unchanged": report.unchanged,
        "leftOut": len(report.problems),
        "undated": len(report.undated),
        "remarks": shown(report.problems) + shown(report.undated) + shown(report.advice),
        "preview": report.preview,
        "mayBeLines": any(remark.endswith(HINT.cause) for remark in report.advice),
        "dateOrders": next((doubt[1].split(" or ") for doubt in doubts if doubt), []),
    }
