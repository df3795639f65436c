"""The crawls that a project remembers, so that they can be resumed and their sites read again."""

import json
import sqlite3
from dataclasses import dataclass

from crawler import CrawlSettings, Seed


@dataclass(frozen=True)
class Run:
    """A crawl, with those of its seeds that no later one has started from."""

    number: int
    seeds: list[Seed]
    settings: CrawlSettings


def has_seeds(database: sqlite3.Connection) -> bool:
    """Tell whether the project has ever been crawled into."""
    return database.execute("SELECT 1 FROM seeds").fetchone() is not None


def runs(database: sqlite3.Connection) -> list[Run]:
    """List the crawls, the latest last."""
    found: dict[int, Run] = {}
    seeds = database.execute("SELECT url, site, run, settings FROM seeds ORDER BY run, rowid")
    for url, site, number, settings in seeds:
        if (seed := Seed.parse(url)).site == site:  # a site with a name of its own has no lasting address
            found.setdefault(number, Run(number, [], CrawlSettings(**json.loads(settings)))).seeds.append(
                seed
            )
    return list(found.values())
