"""The crawls that a project remembers, so that they can be resumed and their sites read again."""

import json
import sqlite3
from dataclasses import dataclass

from citu.store.sources import KEPT_SITE
from crawler import CrawlSettings, Seed


@dataclass(frozen=True)
class Run:
    """A crawl, with those of its seeds that no later one has started from."""

    number: int
    seeds: list[Seed]
    settings: CrawlSettings


def has_seeds(database: sqlite3.Connection) -> bool:
    """Tell whether the project has a crawled site that is not removed."""
    return database.execute(f"SELECT 1 FROM seeds WHERE {KEPT_SITE}").fetchone() is not None


def runs(database: sqlite3.Connection) -> list[Run]:
    """List the crawls, the latest last."""
    found: dict[int, Run] = {}
    seeds = database.execute(
        f"SELECT url, site, run, settings FROM seeds WHERE {KEPT_SITE} ORDER BY run, rowid"
    )
    for url, site, number, settings in seeds:
        if (seed := Seed.parse(url)).site == site:  # a site with a name of its own has no lasting address
            found.setdefault(number, Run(number, [], CrawlSettings(**json.loads(settings)))).seeds.append(
                seed
            )
    return list(found.values())
