"""Start, watch and stop the process that crawls. Scrapy's reactor can run only once in a process."""

import re
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from citu import children
from citu.crawling.articles.texts import settle
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.store import locks
from citu.store.database import connect
from citu.store.faults import explained
from citu.store.trust import grant, is_trusted
from crawler import CrawlSettings, Invalid, Seed

LOG_NAME = "citu-crawl.log"
_BETWEEN = re.compile(
    r"^[，、；,;]+|[，、；](?=\s*(?:[a-z]+://|localhost|[a-z\d-]+\.[a-z\d-]))|[,;](?=\s|https?://|www\.)|[，、；,;]+$",
    re.I,
)


class Crawl:
    def __init__(self, child: "subprocess.Popen[bytes]", folder: Path) -> None:
        self._child = child
        self._folder = folder
        self._stopped = False

    def wait(self, timeout: float | None = None) -> bool:
        """True once the crawl has ended, False if it still runs after `timeout` seconds."""
        try:
            status = self._child.wait(timeout)
        except subprocess.TimeoutExpired:
            return False
        children.hang_up(self._child)
        if status != 0 and not self._stopped:
            log = self._folder / LOG_NAME
            lines = log.read_text(encoding="utf-8", errors="replace").strip().splitlines()
            cause = lines[-1] if lines and status > 0 else Message("crawl.process_ended")
            raise UserError("crawl.broke_off", cause=cause, log=log)
        return True

    def stop(self) -> None:
        """End the crawl now. Each page is stored whole or still waits, so no visit needs winding down."""
        if self._child.poll() is None:
            self._stopped = True
            self._child.terminate()
            self._child.wait()
            with connect(self._folder) as database:
                settle(database)
        children.hang_up(self._child)


def crawl_settings(options: Mapping[str, Any]) -> CrawlSettings:
    """Make the settings from a user's options, or say what is wrong with them."""
    try:
        return CrawlSettings(**options)
    except Invalid as error:
        raise _refusal(error) from None
    except TypeError:
        raise UserError("crawl.unknown_options") from None


def is_running(folder: Path) -> bool:
    """Tell whether a crawl's process lives. The system frees its lock however it ends."""
    try:
        with FileLock(folder / locks.CRAWL, blocking=False):
            return False
    except Timeout:
        return True
    except OSError:  # a read-only project
        return False


def start(folder: Path, seeds: Sequence[str], settings: CrawlSettings, *, site: str | None = None) -> Crawl:
    """Crawl the seeds' sites into the project, going on from where the last crawl of them ended.

    `site` is a lasting name for a site whose address changes from run to run. It is then crawled anew,
    and its pages replace the documents that they gave before.
    """
    named = [replace(seed, site=site or seed.site) for seed in parse_seeds(seeds)]
    with connect(folder, create=True):
        for seed in named:
            grant(seed.url)
    return _launch(folder, named, settings, forget=site, update=False)


def start_revisits(folder: Path, seeds: Sequence[Seed], settings: CrawlSettings) -> Crawl:
    """Ask for the known pages of the seeds' sites again. The page budget is for new pages alone."""
    seeds = [replace(seed, vouched=is_trusted(seed.url)) for seed in seeds]
    return _launch(folder, seeds, settings, forget=None, update=True)


def _launch(
    folder: Path, seeds: Sequence[Seed], settings: CrawlSettings, *, forget: str | None, update: bool
) -> Crawl:
    job = {
        "folder": str(folder.resolve()),
        "seeds": [asdict(seed) for seed in seeds],
        "settings": asdict(settings),
        "forget": forget,
        "update": update,
    }
    with explained(folder):
        child, started = children.launch("citu.crawling.child", job, folder / LOG_NAME)
    crawl = Crawl(child, folder)
    if not started:
        crawl.wait()
        raise UserError("crawl.already_running", folder=folder)
    return crawl


def parted(typed: str) -> list[str]:
    """Part addresses that were typed as one list. A comma within an address stays."""
    return [address for part in _BETWEEN.split(typed) if (address := part.strip())]


def parse_seeds(typed: Sequence[str]) -> list[Seed]:
    if not (seeds := [address for line in typed for address in parted(line)]):
        raise UserError("crawl.no_seeds")
    try:
        return [Seed.parse(seed) for seed in seeds]
    except Invalid as error:
        raise _refusal(error) from None


def _refusal(error: Invalid) -> UserError:
    return UserError(f"crawl.invalid_{error.code}", value=str(error.value))
