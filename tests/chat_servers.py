"""Stand-ins on loopback for a language model's server."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

HANG = object()
ELSEWHERE = "http://model.invalid/v1"
"""Another computer to citu. Use it only with `as_proxy`, which leads it to a stand-in."""


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def question(self):
        return self.body["messages"][-1]["content"]


def saying(content):
    """A good reply, whatever the model says in it."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return 200, {"choices": [{"message": {"role": "assistant", "content": text}}]}, {}


def numbered(_, count):
    return saying({"name": f"名称{count}", "summary": f"摘要{count}。", "citations": [1]})


@contextmanager
def chat_server(answer=numbered):
    """`answer(request, count)` gives a status, a body and headers, or HANG. The server has `url` and `requests`."""
    ended = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}")
            server.requests.append(Request(self.path, dict(self.headers), body))
            reply = answer(server.requests[-1], len(server.requests))
            if reply is HANG:
                ended.wait()
                return
            status, content, headers = reply
            with suppress(ConnectionError):
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            ended.set()
            server.shutdown()


def as_proxy(server):
    """The environment in which every request for another computer goes to this stand-in."""
    return {"http_proxy": server.url, "HTTP_PROXY": server.url, "no_proxy": "", "NO_PROXY": ""}
