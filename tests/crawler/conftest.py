"""Real servers on loopback, and real crawls of them."""

import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import pytest

from citu import crawling
from citu.store import documents
from citu.store.database import connect
from crawler import CrawlSettings

PROSE = "县里的图书馆今天重新开放，新添了两万册图书和一间儿童阅览室。馆长说，周末的开放时间将延长到晚上九点。"


class Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        site = self.server.site
        site.requests.append((self.path, time.monotonic()))
        answer = site.pages.get(self.path, (404, {}, b""))
        if callable(answer):
            answer = answer(self)
        status, headers, body = answer if isinstance(answer, tuple) else (200, {}, answer)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in ({"Content-Type": "text/html", "Content-Length": len(body)} | headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Site:
    """`pages` maps a path to a body, to (status, headers, body), or to a function that gives either."""

    def __init__(self, server, scheme):
        self.pages = {}
        self.requests = []
        self.port = server.server_address[1]
        self.url = f"{scheme}://127.0.0.1:{self.port}/"
        self.closing = threading.Event()

    @property
    def paths(self):
        return [path for path, _ in self.requests]

    @staticmethod
    def article(title, *links):
        anchors = "".join(f'<a href="{link}">更多</a>' for link in links)
        return f"<title>{title}</title><nav>{anchors}</nav><h1>{title}</h1><p>{title}消息：{PROSE}</p>"

    def front(self, *links):
        """Make the seed an article that links to these."""
        self.pages["/"] = self.article("首篇", *links)

    def hang(self, _):
        self.closing.wait()
        return ""


@pytest.fixture
def new_site():
    with ExitStack() as stack:

        def start(tls=None):
            server = stack.enter_context(ThreadingTCPServer(("127.0.0.1", 0), Handler))
            server.daemon_threads = True
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.site = Site(server, "https" if tls else "http")
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
            stack.callback(server.shutdown)
            stack.callback(server.site.closing.set)
            return server.site

        yield start


@pytest.fixture
def site(new_site):
    return new_site()


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.crawls = []

    def start(self, *seeds, **settings):
        self.crawls.append(crawling.start(self.folder, seeds, CrawlSettings(**settings)))
        return self.crawls[-1]

    def crawl(self, *seeds, **settings):
        assert self.start(*seeds, **settings).wait(90)
        return self.tally()

    def tally(self):
        with connect(self.folder) as database:
            return crawling.tally(database)

    def documents(self):
        with connect(self.folder) as database:
            return [document for _, document in documents.read_all(database)]

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    yield project
    for crawl in project.crawls:
        crawl.stop()
