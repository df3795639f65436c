"""Let the page ask how far one of its requests is, and give it up. It names each in a header."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from citu.model.errors import UserError
from citu.model.messages import Message
from citu.store.faults import explained
from citu.store.watching import watched
from citu.ui.replies import reply
from citu.ui.tasks import Cancelled

TICKET_HEADER = "Citu-Ticket"


@dataclass
class _Wait:
    step: Message | None = None
    share: float = 0.0
    is_wanted: bool = True

    def advance(self, step: Message, share: float) -> None:
        if not self.is_wanted:
            raise Cancelled
        self.step, self.share = step, share


_WAITS: dict[str, _Wait] = {}
"""Ticket → the request that is being answered."""


async def answer(request: Request, folder: Path, work: Callable[[], object]) -> Response:
    """Do work on the files in a folder, in a thread, and reply with what it gives or with why it failed."""
    ticket, wait = request.headers.get(TICKET_HEADER), _Wait()

    def respond() -> Response:
        try:
            with explained(folder), watched(wait.advance if ticket else None):
                return reply(request, work())
        except UserError as error:
            return reply(request, {"error": error.message}, 400)
        except Cancelled:
            return reply(request, {"error": Message("waits.cancelled")}, 400)

    _WAITS[ticket or ""] = wait
    try:
        return await run_in_threadpool(respond)
    finally:
        _WAITS.pop(ticket or "", None)


def route(below: str) -> BaseRoute:
    """Make the route that tells of a request, and that gives it up if it is posted to."""

    async def endpoint(request: Request) -> Response:
        wait = _WAITS.get(request.query_params.get("ticket", ""))
        if wait and request.method == "POST":
            wait.is_wanted = False
        return reply(request, wait and {"step": wait.step, "share": wait.share})

    return Route(f"{below}/wait", endpoint, methods=["GET", "POST"])
