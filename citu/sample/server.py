"""Serve the sample site on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from citu.model.errors import UserError
from citu.sample.pages import Resource, render

HOST = "127.0.0.1"


class _Server(ThreadingTCPServer):
    """Not HTTPServer, which looks up its own name as it binds."""

    daemon_threads = True
    site: dict[str, Resource]


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def handle(self) -> None:
        with suppress(ConnectionError):  # a crawl that is stopped hangs up
            super().handle()

    def do_GET(self) -> None:
        resource = self.server.site.get(self.path.partition("?")[0])
        if resource is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", resource.content_type)
        self.send_header("Content-Length", str(len(resource.body)))
        self.end_headers()
        self.wfile.write(resource.body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal belongs to the crawl's progress."""


@contextmanager
def serve(port: int = 0) -> Iterator[str]:
    """Run the site for the length of the block, which gets its address. Port 0 is any free one."""
    try:
        server = _Server((HOST, port), _Handler)
    except (OSError, OverflowError) as error:
        raise UserError("terminal.sample_port", port=port, cause=str(error)) from None
    with server:
        server.site = render()
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://{HOST}:{server.server_address[1]}/"
        finally:
            server.shutdown()
