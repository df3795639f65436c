"""Real servers on loopback, and real crawls of them."""

import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

import pytest

from citu import crawling
from citu.store import documents
from citu.store.database import connect
from crawler import CrawlSettings
from tests.commands import in_this_process
from tests.crawler.paper import Paper

PROSE = "县里的图书馆今天重新开放，新添了两万册图书和一间儿童阅览室。馆长说，周末的开放时间将延长到晚上九点。"


class Handler(BaseHTTPRequestHandler):
    def handle(self):
        with suppress(OSError):
            super().handle()

    def do_GET(self):
        site = self.server.site
        site.requests.append((self.path, time.monotonic()))
        site.headers.append(self.headers)
        answer = site.pages.get(self.path, site.otherwise)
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

    do_POST = do_GET

    def do_CONNECT(self):
        """As a proxy, and also as the https site behind it."""
        self.send_response(200)
        self.end_headers()
        with self.server.site.tunnel.wrap_socket(self.connection, server_side=True) as inner:
            Handler(inner, self.client_address, self.server)

    def log_message(self, *_):
        pass


class Site:
    """`pages` maps a path to a body, to (status, headers, body), or to a function that gives either."""

    def __init__(self, server, scheme):
        self.pages = {}
        self.otherwise = 404, {}, b""
        self.requests = []
        self.headers = []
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

    @staticmethod
    def list(*links):
        rows = "".join(
            f'<li><a href="{link}">县图书馆今天重新开放的{chr(0x4E00 + n)}号消息</a>'
            for n, link in enumerate(links)
        )
        return f"<title>目录</title><ul>{rows}</ul>"

    def front(self, *links):
        """Make the seed an article that links to these."""
        self.pages["/"] = self.article("首篇", *links)

    def hang(self, _):
        self.closing.wait()
        return ""


@contextmanager
def servers():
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
def new_site():
    with servers() as start:
        yield start


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """`new_site` and a project, for a crawl that a module's tests share."""
    with servers() as start:
        yield start, Project(tmp_path_factory.mktemp("shared") / "project")


@pytest.fixture
def site(new_site):
    return new_site()


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.crawls = []

    def start(self, *seeds, **settings):
        settings.setdefault("render", False)  # whether a browser is installed changes no result
        self.crawls.append(crawling.start(self.folder, seeds, CrawlSettings(**settings)))
        return self.crawls[-1]

    def crawl(self, *seeds, **settings):
        assert self.start(*seeds, **settings).wait(90)
        return self.tally()

    def tally(self):
        with connect(self.folder) as database:
            return crawling.tally(database)

    def unfinished(self):
        with connect(self.folder) as database:
            return [message.code for message in crawling.unfinished(database)]

    def documents(self):
        with connect(self.folder) as database:
            return [document for _, document in documents.read_all(database)]

    def command(self, *arguments):
        return [sys.executable, "-m", "citu", *arguments, "-p", str(self.folder)]

    def run(self, *arguments):
        return in_this_process(self.folder.parent, *arguments, "-p", self.folder)

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)


@pytest.fixture
def paper(tmp_path):
    with connect(tmp_path, create=True) as database:
        yield Paper(tmp_path, database)


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path / "project")
    yield project
    for crawl in project.crawls:
        crawl.stop()
