"""Serve made-up sites on loopback, for crawls to be measured on."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def serve(page: Callable[[str], bytes | None]) -> Iterator[str]:
    """Gives the site's address, without the last slash. `page` answers a path, with None for 404."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def handle(self) -> None:
            with suppress(ConnectionError):
                super().handle()

        def do_GET(self) -> None:
            body = page(self.path)
            self.send_response(404 if body is None else 200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", str(len(body or b"")))
            self.end_headers()
            self.wfile.write(body or b"")

        def log_message(self, *_: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def article(title: str, text: str, links: Iterable[tuple[str, str]]) -> bytes:
    """A plain page. Each link is a path and its anchor."""
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in text.splitlines())
    items = "".join(f'<li><a href="{path}">{escape(anchor)}</a></li>' for path, anchor in links)
    return (
        f'<html><head><meta charset="utf-8"><title>{escape(title)}</title></head><body>'
        f"<article><h1>{escape(title)}</h1>{paragraphs}</article><aside><ul>{items}</ul></aside></body></html>"
    ).encode()
