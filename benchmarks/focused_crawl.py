"""The share of on-topic pages that each strategy fetches from a corpus that is served as a site."""

from collections import Counter, defaultdict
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

LINKS, SEEDS, BUDGET, SMALL_BUDGET = 10, 3, 500, 150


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

    def on_topic(self, name: str, strategy: Strategy, budget: int = BUDGET) -> float:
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
            Project(folder).crawl(urls, CrawlSettings(max_pages=budget, strategy=strategy)).wait()
        if len(fetched) < budget - SEEDS:
            raise RuntimeError(f"The {strategy} crawl ended after {len(fetched)} pages.")
        return fmean(self._rows[number]["category"] == name for number in fetched.difference(seeds))

    def _page(self, number: int) -> bytes:
        row, random = self._rows[number], Random(number)
        pools = self.classes[row["category"]], self._others[row["category"]]
        targets = [target for pool in pools for target in random.sample(pool, LINKS // 2)]
        random.shuffle(targets)
        return article(row["title"], row["text"], [(f"/{n}.html", self._rows[n]["title"]) for n in targets])


def overlapping(rows: Sequence[Row], classes: int = 10, each: int = 100) -> NewsSite:
    """Make a small site of the largest classes. Where a text has no title, its opening stands in."""
    largest = [name for name, _ in Counter(row["category"] for row in rows).most_common(classes)]
    chosen = (row for name in largest for row in [row for row in rows if row["category"] == name][:each])
    return NewsSite([row | {"title": row.get("title") or row["text"][:20]} for row in chosen])


def run(data: Path) -> None:
    strategies, rows = get_args(Strategy), []
    for corpus in ("news", "news_small", "abstracts"):
        answers = Labelled(data, corpus).answers
        site, budget = (
            (NewsSite(answers), BUDGET) if corpus == "news" else (overlapping(answers), SMALL_BUDGET)
        )
        shares = [fmean(site.on_topic(name, one, budget) for name in site.classes) for one in strategies]
        rows.append(
            (corpus, len(site.classes), budget, *shares, shares[1] / shares[0], shares[2] / shares[0])
        )
    print_table(
        ["Corpus", "Classes", "Budget", *strategies, "best-first / breadth", "genetic / breadth"], rows
    )
