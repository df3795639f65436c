"""The share of on-topic pages that each strategy fetches from `news`, served as a site."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import get_args

from benchmarks.corpora import Labelled, Row
from benchmarks.loopback import article, serve
from benchmarks.tables import print_table
from citu import Project
from crawler import CrawlSettings
from crawler.settings import Strategy

LINKS, SEEDS, BUDGET = 10, 3, 500


class NewsSite:
    """Half of each page's links stay in its class and half leave it. Their anchors are titles."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = rows
        self.classes: dict[str, list[int]] = defaultdict(list)
        for number, row in enumerate(rows):
            self.classes[row["category"]].append(number)
        self._others = {
            name: [number for number, row in enumerate(rows) if row["category"] != name]
            for name in self.classes
        }

    def on_topic(self, name: str, strategy: Strategy) -> float:
        """The share of that class among the pages that the server gave, seeds aside."""
        seeds = Random(name).sample(self.classes[name], SEEDS)
        fetched = set()

        def answer(path: str) -> bytes | None:
            if not (digits := path.removeprefix("/").removesuffix(".html")).isdecimal():
                return None
            fetched.add(int(digits))
            return self._page(int(digits))

        with serve(answer) as site, TemporaryDirectory() as folder:
            urls = [f"{site}/{seed}.html" for seed in seeds]
            Project(folder).crawl(urls, CrawlSettings(max_pages=BUDGET, strategy=strategy)).wait()
        if len(fetched) < BUDGET - SEEDS:
            raise RuntimeError(f"The {strategy} crawl ended after {len(fetched)} pages.")
        return fmean(self._rows[number]["category"] == name for number in fetched.difference(seeds))

    def _page(self, number: int) -> bytes:
        row, random = self._rows[number], Random(number)
        pools = self.classes[row["category"]], self._others[row["category"]]
        targets = [target for pool in pools for target in random.sample(pool, LINKS // 2)]
        random.shuffle(targets)
        return article(row["title"], row["text"], [(f"/{n}.html", self._rows[n]["title"]) for n in targets])


def run(data: Path) -> None:
    site, strategies = NewsSite(Labelled(data, "news").answers), get_args(Strategy)
    shares = {name: [site.on_topic(name, strategy) for strategy in strategies] for name in site.classes}
    shares["Mean"] = [fmean(column) for column in zip(*shares.values(), strict=True)]
    print_table(
        ["Seeds' class", *strategies, "best-first / breadth", "genetic / breadth"],
        [(name, *row, row[1] / row[0], row[2] / row[0]) for name, row in shares.items()],
    )
