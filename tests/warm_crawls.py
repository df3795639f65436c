"""Start a crawl's process by forking one that has loaded Scrapy already.

Loading takes three seconds, and most tests' crawls a tenth of one. Such a crawl reads its pages itself, and is
otherwise the real one. Windows cannot fork, so there every crawl starts as a user's does. Elsewhere those of
commands and jobs in their own processes do, and those of a test that takes the fixture `cold_crawls`.
"""

import json
import multiprocessing
import os
import subprocess
import sys
from importlib import import_module

from citu import children

CRAWL = "citu.crawling.child"
LOADED = [CRAWL, "crawler.run", "crawler.reading.article", "citu.crawling.frontiers.focused", "pytest"]
launch_cold = children.launch


def launch(module, order, log):
    """Stand in for `children.launch`."""
    if module != CRAWL or sys.platform != "linux":
        return launch_cold(module, order, log)
    child = Forked(log)
    child.stdin.write(json.dumps(order).encode() + b"\n")
    with child.stdout:
        return child, bool(child.stdout.readline())


class Forked:
    """As much of a `subprocess.Popen` as a crawl needs."""

    def __init__(self, log):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(LOADED)
        (its_stdin, stdin), (stdout, its_stdout) = context.Pipe(duplex=False), context.Pipe(duplex=False)
        with its_stdin, stdin, stdout, its_stdout:
            self._process = context.Process(
                target=_crawl, args=(dict(os.environ), its_stdin, its_stdout, log)
            )
            self._process.start()
            self.stdin = os.fdopen(os.dup(stdin.fileno()), "wb", buffering=0)
            self.stdout = os.fdopen(os.dup(stdout.fileno()), "rb")
        self.terminate = self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(CRAWL, timeout)
        return self.poll()


class OwnReader:
    """Stands in for `Readers`, whose processes would each load the libraries again."""

    def __init__(self, timeout, read_file, workers):
        self._read_file = read_file

    async def read(self, html, url):
        return import_module("crawler.reading.article").read_page(html, url, self._read_file)

    def close(self):
        pass


def _crawl(environment, stdin, stdout, log):
    os.environ.clear()
    os.environ.update(environment)
    sys.stdin = os.fdopen(stdin.fileno())
    os.dup2(stdout.fileno(), sys.stdout.fileno())
    stdout.close()
    with log.open("ab") as errors:
        os.dup2(errors.fileno(), sys.stderr.fileno())
    import_module("crawler.fetching.spider").Readers = OwnReader
    import_module(CRAWL).main()
