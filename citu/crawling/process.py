"""Start, watch and stop the process that crawls. Scrapy's reactor can run only once in a process."""

import subprocess
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from citu import children
from citu.model.errors import UserError
from citu.store.database import connect
from citu.store.faults import explained
from citu.store.trust import grant, is_trusted
from crawler import CrawlSettings, Seed

LOG_NAME = "citu-crawl.log"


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
        children.hang_up(self._child)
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
        children.hang_up(self._child)


def start(folder: Path, seeds: Sequence[str], settings: CrawlSettings, *, site: str | None = None) -> Crawl:
    """Crawl the seeds' sites into the project, going on from where the last crawl of them ended.

    `site` is a lasting name for a site whose address changes from run to run. It is then crawled anew,
    and its pages replace the documents that they gave before.
    """
    named = [replace(seed, site=site or seed.site) for seed in _parse(seeds)]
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
    crawl = Crawl(child, folder / LOG_NAME)
    if not started:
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
