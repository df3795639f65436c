"""Real servers for the tests of the app and of its jobs."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

from citu.sample.pages import render

HTML = "text/html; charset=utf-8"


@contextmanager
def app(folder):
    """`citu open` on a free port. Gives its address."""
    with serving(["citu", "open", "--no-browser", "--port", "0", "-p", folder]) as address:
        yield address


@contextmanager
def serving(command, cwd=None, **environment):
    """Gives the address without its token. `page` and `ask` have the cookie already."""
    with lines_of(command, cwd, **environment) as lines:
        yield next_address(lines).partition("/?token=")[0]


@contextmanager
def lines_of(command, cwd=None, **environment):
    """Runs a module, and gives what it prints."""
    with subprocess.Popen(
        [sys.executable, "-u", "-m", *map(str, command)],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | environment,
    ) as server:
        try:
            yield server.stdout
        finally:
            server.kill()  # asked to end, Streamlit sometimes waits for ever


def next_address(lines):
    return next(found.group() for line in lines if (found := re.search(r"http://\S+", line)))


@contextmanager
def site(answer):
    """A site on loopback. `answer(path)` gives a content type and a body, or None."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            page = answer(self.path)
            with suppress(ConnectionError):
                self.send_response(200 if page else 404)
                self.send_header("Content-Type", page[0] if page else HTML)
                self.end_headers()
                self.wfile.write(page[1] if page else b"")

        do_HEAD = do_GET

        def log_message(self, *_):
            pass

    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}/"
        finally:
            server.shutdown()


def endless_sample_site():
    """The sample site with a slow archive that has no last page, so that its crawl ends only when stopped."""
    pages = {path: (page.content_type, page.body) for path, page in render().items()}
    content_type, front = pages["/"]
    pages["/"] = content_type, front.replace(b"</body>", b'<a href="/older/1">1</a></body>')

    def answer(path):
        if not path.startswith("/older/"):
            return pages.get(path)
        time.sleep(5)  # after some thirty empty pages a crawl would take it for a trap, and end
        return HTML, f'<a href="/older/{int(path.split("/")[2]) + 1}">更早的文章</a>'.encode()

    return site(answer)
