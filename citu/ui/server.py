"""Serve the app on loopback, for `citu open`."""

import contextlib
from pathlib import Path

from citu import Project
from citu.ui.listening import LOOPBACK, listen

STREAMLIT_OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "minimal",
    # It would print an address without the token.
    "logger.hideWelcomeMessage": True,
    # Each click reruns the script, and collecting garbage after that would hold up the next one.
    "runner.postScriptGC": False,
    # With no address Streamlit binds every interface and asks a web service for the external one.
    "server.address": LOOPBACK,
    "server.fileWatcherType": "none",
    # Otherwise it asks for an e-mail address.
    "server.headless": True,
}


def serve(folder: Path, port: int | None, open_browser: bool) -> None:
    """Serve the project in `folder` until interrupted. With no `port`, take a free one."""
    project = Project(folder.resolve())
    # Streamlit obeys a .streamlit in the working folder, which may be anyone's: its secrets set variables.
    with (
        listen(port) as listener,
        contextlib.suppress(KeyboardInterrupt),
        contextlib.chdir(Path(__file__).parent),
    ):
        # Imported late: they take a second, and a port in use should be reported at once.
        import streamlit as st
        import uvicorn
        from streamlit.web.bootstrap import load_config_options

        from citu.ui.component import show_map
        from citu.ui.hosting import hosting

        def page() -> None:
            show_map(project)

        app = st.App(page, **hosting(project, open_browser))
        load_config_options(STREAMLIT_OPTIONS | {"server.port": listener.getsockname()[1]})
        config = uvicorn.Config(app, log_level="error", timeout_graceful_shutdown=2)
        uvicorn.Server(config).run(sockets=[listener])
