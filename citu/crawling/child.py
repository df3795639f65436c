"""The crawl's own process. It reads its job from stdin, and lives as long as its parent holds that pipe."""

import os
import sys
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from citu import children
from citu.crawling.files import read_file
from citu.crawling.frontiers.revisits import Revisits
from citu.crawling.frontiers.stored import StoredFrontier
from citu.store import locks
from citu.store.database import connect
from crawler import CrawlSettings, Seed

LOCK_SECONDS = 1
"""Time for a crawl whose parent was just killed to notice and end."""


def main() -> None:
    job = children.read_order()
    children.end_with_parent()
    folder = Path(job["folder"])
    seeds = [Seed(**seed) for seed in job["seeds"]]
    settings = CrawlSettings(**job["settings"])
    try:
        lock = FileLock(folder / locks.CRAWL).acquire(timeout=LOCK_SECONDS)
    except Timeout:
        return
    with lock, connect(folder) as database:
        children.clear_log()
        frontier = StoredFrontier(database)
        if job["forget"]:
            frontier.forget(job["forget"])
        if job["update"]:
            frontier = Revisits(database, settings.max_pages)
            settings = replace(settings, max_pages=sys.maxsize)
        else:
            frontier.sow(seeds, settings)
        children.report_started()
        if settings.focused:
            from citu.crawling.frontiers.focused import FocusedFrontier  # loads numba

            frontier = FocusedFrontier(database, seeds, settings)
        # Only now: the parent is waiting, and the reading processes import this module too.
        from crawler.run import crawl

        # A crawl is stopped by ending it, and Python would log that it then freed the readers' locks.
        os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
        ending = crawl(seeds, settings, frontier, read_file)
        frontier.conclude()
        if not job["update"]:
            database.execute("UPDATE seeds SET ended = ? WHERE run = (SELECT max(run) FROM seeds)", (ending,))


if __name__ == "__main__":
    main()
