"""The crawl's own process. It reads its job from stdin, and lives as long as its parent holds that pipe."""

import json
import os
import sys
import threading
from pathlib import Path

from filelock import FileLock, Timeout

from citu.crawling.frontier import StoredFrontier
from citu.crawling.process import BUSY, LOG_NAME, STARTED
from citu.store.database import connect
from crawler import CrawlSettings, Seed

LOCK_NAME = "crawl.lock"
LOCK_SECONDS = 1
"""Time for a crawl whose parent was just killed to notice and end."""


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    folder = Path(job["folder"])
    seeds = [Seed(**seed) for seed in job["seeds"]]
    try:
        lock = FileLock(folder / LOCK_NAME).acquire(timeout=LOCK_SECONDS)
    except Timeout:
        os.write(sys.stdout.fileno(), BUSY)
        return
    with lock, connect(folder) as database:
        os.truncate(folder / LOG_NAME, 0)
        frontier = StoredFrontier(database)
        if job["forget"]:
            frontier.forget(job["forget"])
        frontier.sow(seeds)
        os.write(sys.stdout.fileno(), STARTED)
        # Only now: the parent is waiting, and the reading processes import this module too.
        from crawler.run import crawl

        crawl(seeds, CrawlSettings(**job["settings"]), frontier)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    main()
