"""Serve the home screen, for plain `citu`. A second start only opens the one that is running."""

import webbrowser
from contextlib import suppress
from socket import socket

from filelock import FileLock, Timeout

from citu import Home
from citu.store import faults, trust
from citu.ui import secret
from citu.ui.listening import listen

PAGE = "/citu/web/home.html"


def serve(home: Home, port: int | None, open_browser: bool) -> None:
    """Serve until the user quits. With no `port`, take a free one, or use the server that runs already."""
    own = trust.home()
    running, way_in = FileLock(own / "home.lock"), own / "home.html"
    with faults.explained(own), FileLock(own / "home-start.lock"):  # until the way in is written
        try:
            running.acquire(blocking=False)
        except Timeout:
            if port is None:
                secret.announce(secret.address_in(way_in))
                if open_browser:
                    webbrowser.open(way_in.as_uri())
                return
        listener = listen(port)
        port = listener.getsockname()[1]
        if running.is_locked:
            secret.write_way_in(port, own).replace(way_in)
    with listener, suppress(KeyboardInterrupt):
        _run(home, listener, open_browser)
    if running.is_locked:
        way_in.unlink(missing_ok=True)
        running.release()


def _run(home: Home, listener: socket, open_browser: bool) -> None:
    # Imported late: a second start needs none of them.
    import uvicorn
    from starlette.applications import Starlette
    from starlette.middleware import Middleware
    from starlette.responses import RedirectResponse
    from starlette.routing import Route

    from citu.ui.guard import Guard
    from citu.ui.home import HomeDesk
    from citu.ui.pages import web_files

    routes = [Route("/", lambda _: RedirectResponse(PAGE)), web_files(), *HomeDesk(home).routes()]
    app = Starlette(routes=routes, middleware=[Middleware(Guard)])
    # With no terminal there is no stdout, which uvicorn's own logging asks for.
    config = uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=2)
    secret.invite(listener.getsockname()[1], open_browser)
    uvicorn.Server(config).run(sockets=[listener])
