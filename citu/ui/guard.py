"""Keep the app between the user's own browser and their own machine."""

import re
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.types import Message as Event
from starlette.websockets import WebSocketClose

from citu.model.messages import Message
from citu.ui import secret

_OWN_HOSTS = ("127.0.0.1", "localhost")
_COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow."""
_REFUSAL_HEAD = """<!doctype html><title>词图 citu</title>
<body style="max-width: 36em; margin: 15vh auto; font: 16px/1.6 sans-serif">"""


class Guard:
    """Refuses other sites' pages, which reach loopback through the user's browser, and other accounts.

    It stands before Streamlit's own check, which meets an unknown origin by looking up the machine's
    external address. Only the pages served on `framing_port` may show ours in a frame.
    """

    def __init__(self, app: ASGIApp, framing_port: int | None = None) -> None:
        self._app = app
        framers = (
            " ".join(f"http://{host}:{framing_port}" for host in _OWN_HOSTS) if framing_port else "'none'"
        )
        self._headers = {
            # The browser itself then refuses to load from, or send to, any other host.
            "Content-Security-Policy": f"default-src 'self' 'unsafe-inline' blob: data:; frame-ancestors {framers}",
            "Cross-Origin-Resource-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(event: Event) -> None:
            if event["type"] == "http.response.start":
                headers = MutableHeaders(scope=event)
                headers.update(self._headers)
                # The same address may serve another project, or a newer citu, tomorrow.
                headers.setdefault("Cache-Control", "no-cache")
            await send(event)

        answer: ASGIApp | None = None if scope["type"] == "lifespan" else _own_answer(HTTPConnection(scope))
        if answer and scope["type"] == "websocket":
            answer = WebSocketClose()
        await (answer or self._app)(scope, receive, send_with_headers)


def refusal(headers: Mapping[str, str], cookies: Mapping[str, str]) -> Message | None:
    """Say why a request gets no data, or give None if it may have it."""
    if not _is_own_page(headers):
        return Message("app.foreign")
    return None if secret.has_cookie(cookies) else Message("app.locked")


def in_both_languages(message: Message) -> str:
    """Word one of the refusals as HTML, for a browser whose language the page has not told."""
    return f'<h1>词图 citu</h1><p lang="zh-Hans">{message.worded("zh")}</p><p lang="en">{message}</p>'


def _is_own_page(headers: Mapping[str, str]) -> bool:
    host = headers.get("host", "")
    return re.sub(r":\d+$", "", host) in _OWN_HOSTS and headers.get("origin") in (None, f"http://{host}")


def _own_answer(request: HTTPConnection) -> Response | None:
    """Refuse the request, or exchange its token for the cookie. None lets it through."""
    cookies, token = request.cookies, request.query_params.get("token")
    if token and secret.is_token(token):
        cookies = dict([secret.cookie()])
    if reason := refusal(request.headers, cookies):
        return HTMLResponse(_REFUSAL_HEAD + in_both_languages(reason), 403)
    if token is None:
        return None
    # The token leaves the address bar, so that no bookmark or copied link holds it.
    onward = RedirectResponse(request.url.remove_query_params("token"), 303)
    # A strict cookie would not follow the way in from the file that opens the browser.
    onward.set_cookie(*secret.cookie(), max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
    return onward
