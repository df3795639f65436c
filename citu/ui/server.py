"""Serving the app on loopback."""

import contextlib
import socket
import threading
import webbrowser
from pathlib import Path

from citu.model.errors import UserError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8501
"""Tried first, so that a bookmarked selection usually opens again."""

STREAMLIT_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    # With no address Streamlit binds every interface and asks a web service for the external one.
    "server.address": LOOPBACK,
    "server.fileWatcherType": "none",
    # Otherwise it asks for an e-mail address.
    "server.headless": True,
}


def serve(folder: Path, port: int | None, open_browser: bool) -> None:
    """Serve the project in `folder` until interrupted. With no `port`, take a free one."""
    folder = folder.resolve()
    # Streamlit obeys a .streamlit in the working folder, which may be anyone's: its secrets set variables.
    with (
        _listen(port) as listener,
        contextlib.suppress(KeyboardInterrupt),
        contextlib.chdir(Path(__file__).parent),
    ):
        # Connections inherit this. Without it, each small answer waits some 40 ms for an acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        # Imported late: they take a second, and a port in use should be reported at once.
        import streamlit as st
        import uvicorn
        from streamlit.web.bootstrap import load_config_options

        from citu.ui.guard import GUARD
        from citu.ui.page import show_page
        from citu.ui.routes import routes

        app = st.App(show_page, routes=routes(folder), middleware=[GUARD])
        load_config_options(STREAMLIT_OPTIONS)
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"citu is at {address} (Ctrl+C closes it)", flush=True)
        if open_browser:
            # The socket already listens, so an early request waits. Some browsers block their caller.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        config = uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run(sockets=[listener])


def _listen(port: int | None) -> socket.socket:
    if port is None:
        try:
            return socket.create_server((LOOPBACK, USUAL_PORT))
        except OSError:
            return socket.create_server((LOOPBACK, 0))
    if not 0 <= port <= 65535:
        raise UserError(f"There is no port {port}. Give --port a number from 1024 to 65535.")
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        cause = "reserved by the system" if isinstance(error, PermissionError) else "in use"
        raise UserError(
            f"Port {port} is {cause}. Choose another with --port, or leave --port out to get a free one."
        ) from error
