"""A whole crawl of real pages beside a plain Scrapy spider that calls trafilatura, and a long crawl's memory."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks.corpora import Labelled
from benchmarks.loopback import article, serve
from benchmarks.pages import load
from benchmarks.tables import print_table
from citu import Project
from crawler import CrawlSettings

COPIES = 15
"""Of each real page: enough that starting up is a small part of either crawl."""
LONG_CRAWL, STAGES, LINKS = 20_000, 5, 10


def run(data: Path) -> None:
    speed(data)
    memory(data)


def speed(data: Path, copies: int = COPIES) -> None:
    pages = {f"/{number}.html": page for number, page in enumerate(_copies(data, copies))}
    pages["/"] = article("目录", "", [(path, "页面") for path in pages])
    fetched: set[str] = set()

    def answer(path: str) -> bytes | None:
        fetched.add(path)
        return pages.get(path)

    def timed(crawl: Callable[[str, Path], None]) -> tuple[float, float]:
        fetched.clear()
        with serve(answer) as site, TemporaryDirectory() as folder:
            start, spent = time.perf_counter(), _children_seconds()
            crawl(f"{site}/", Path(folder))
            taken = time.perf_counter() - start, _children_seconds() - spent
        if missed := pages.keys() - fetched:
            raise RuntimeError(f"{crawl.__name__} missed {len(missed)} pages.")
        return taken

    load_before = psutil.getloadavg()[0]
    times = {"Scrapy and trafilatura": timed(_plain), "citu": timed(_citu)}
    peer = times["Scrapy and trafilatura"][0]
    print_table(
        [f"{len(pages)} pages", "Seconds", "CPU seconds", "Pages/s", "Ratio"],
        [(name, wall, cpu, len(pages) / wall, peer / wall) for name, (wall, cpu) in times.items()],
    )
    print(f"\n{os.cpu_count()} cores, with a load of {load_before:.1f} at the start.")


def memory(data: Path, pages: int = LONG_CRAWL) -> None:
    """Each page is two abstracts' halves, so that none repeats another, and links to ten more."""
    rows = Labelled(data, "abstracts").answers
    served = 0

    def answer(path: str) -> bytes | None:
        nonlocal served
        if not path.endswith(".html"):
            return None
        served += 1
        random = Random(path)
        one, other = random.sample(rows, 2)
        links = [(f"/{random.randrange(5 * pages)}.html", row["title"]) for row in random.sample(rows, LINKS)]
        return article(one["title"], one["text"][:100] + other["text"][-100:], links)

    peaks: dict[int, int] = {}
    with serve(answer) as site, TemporaryDirectory() as folder:
        crawl = Project(folder).crawl([f"{site}/0.html"], CrawlSettings(max_pages=pages))
        while not crawl.wait(0.5):
            stage = min(served * STAGES // pages + 1, STAGES) * pages // STAGES
            peaks[stage] = max(peaks.get(stage, 0), _children_bytes())
    print_table(
        [f"Up to page (of {served:,} served)", "Peak MiB, all processes"],
        [(f"{stage:,}", peak >> 20) for stage, peak in peaks.items()],
    )


def _copies(data: Path, copies: int) -> Iterator[bytes]:
    """Each copy's sentences end in its number, so that citu stores it and does not call it a duplicate."""
    for copy in range(copies):
        for row, html in load(data):
            text = html.decode(row["encoding"], "surrogateescape").replace("。", f"{copy}。")
            yield text.encode(row["encoding"], "surrogateescape")


def _citu(seed: str, folder: Path) -> None:
    # A browser would fetch the saved pages' scripts from their real hosts.
    Project(folder).crawl([seed], CrawlSettings(depth=1, render=False)).wait()


def _plain(seed: str, folder: Path) -> None:
    command = [sys.executable, "-m", "benchmarks.plain_spider", seed, str(folder / "pages.jsonl")]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[1])


def _children_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _children_bytes() -> int:
    total = 0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += child.memory_info().rss
    return total
