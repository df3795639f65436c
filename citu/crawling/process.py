"""Start, watch and stop the process that crawls. Scrapy's reactor can run only once in a process."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from citu.errors import UserError
from citu.store.database import connect
from crawler import CrawlSettings, Seed

LOG_NAME = "crawl.log"
STARTED, BUSY = b"started\n", b"busy\n"


class Crawl:
    def __init__(self, child: "subprocess.Popen[bytes]", log: Path) -> None:
        self._child = child
        self._log = log
        self._stopped = False

    def wait(self, timeout: float | None = None) -> bool:
        """True once the crawl has ended, False if it still runs after `timeout` seconds."""
        try:
            status = self._child.wait(timeout)
        except subprocess.TimeoutExpired:
            return False
        self._hang_up()
        if status != 0 and not self._stopped:
            lines = self._log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            cause = lines[-1] if lines and status > 0 else "its process was ended"
            raise UserError(
                f"The crawl broke off ({cause}). What it gathered is kept: run it again to go on. "
                f"Details are in {self._log}."
            )
        return True

    def stop(self) -> None:
        """End the crawl now. Each page is stored whole or still waits, so there is nothing to wind down."""
        if self._child.poll() is None:
            self._stopped = True
            self._child.terminate()
            self._child.wait()
        self._hang_up()

    def _hang_up(self) -> None:
        with suppress(BrokenPipeError):
            if self._child.stdin:
                self._child.stdin.close()


def start(folder: Path, seeds: Sequence[str], settings: CrawlSettings, *, site: str | None = None) -> Crawl:
    """Crawl the seeds' sites into the project, going on from where the last crawl of them ended.

    `site` is a lasting name for a site whose address changes from run to run. It is then crawled anew,
    and its pages replace the documents that they gave before.
    """
    job = {
        "folder": str(folder.resolve()),
        "seeds": [asdict(replace(seed, site=site or seed.site)) for seed in _parse(seeds)],
        "settings": asdict(settings),
        "forget": site,
    }
    with connect(folder, create=True):
        pass
    child = _spawn(folder / LOG_NAME)
    crawl = Crawl(child, folder / LOG_NAME)
    assert child.stdin and child.stdout
    with suppress(BrokenPipeError):  # `wait` says why
        child.stdin.write(json.dumps(job).encode() + b"\n")
        child.stdin.flush()
    with child.stdout:
        answer = child.stdout.readline()
    if answer != STARTED:
        crawl.wait()
        raise UserError(f"Another crawl is running in {folder}. Wait for it to end, or stop it.")
    return crawl


def _parse(seeds: Sequence[str]) -> list[Seed]:
    if not seeds:
        raise UserError("There is nothing to crawl. Give the address of a site.")
    try:
        return [Seed.parse(seed) for seed in seeds]
    except ValueError as error:
        raise UserError(str(error)) from None


def _spawn(log: Path) -> "subprocess.Popen[bytes]":
    # The child imports the packages that we did, never a folder of the same name in the working directory.
    path = filter(None, [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")])
    environment = os.environ | {"PYTHONSAFEPATH": "1", "PYTHONPATH": os.pathsep.join(path), "PYTHONUTF8": "1"}
    with log.open("ab") as errors:
        return subprocess.Popen(
            [sys.executable, "-m", "citu.crawling.child"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            env=environment,
            # Out of the terminal's reach on POSIX and on Windows: what Ctrl-C means is the parent's decision.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
