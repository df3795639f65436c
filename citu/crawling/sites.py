"""Account for one site's crawls."""

import sqlite3
from dataclasses import dataclass, replace

from citu.crawling import shortfalls
from citu.crawling.runs import Run, runs
from citu.model.messages import Message


@dataclass(frozen=True)
class SiteAccount:
    seeds: tuple[str, ...]
    barren_seeds: tuple[str, ...]
    """Those that led to no article, if another did."""
    run: Run | None
    """The crawl to go on with: the last that was cut short, or else the last. None for the sample site."""
    notes: tuple[Message, ...]
    waiting: int
    vanished: int
    read: str | None


def site_account(database: sqlite3.Connection, site: str) -> SiteAccount:
    seeds = database.execute("SELECT * FROM seeds WHERE site = ? ORDER BY run, rowid", (site,)).fetchall()
    own = {
        run.number: replace(run, seeds=kept)
        for run in runs(database)
        if (kept := [seed for seed in run.seeds if seed.site == site])
    }
    cut_short = [seed for seed in seeds if seed["ended"] != "done"] or seeds
    barren = [seed["url"] for seed in seeds if shortfalls.barren(database, seed)]
    waiting, read = database.execute(
        "SELECT total(state = 'waiting'), max(visited) FROM pages WHERE site = ?", (site,)
    ).fetchone()
    query = "SELECT count(*) FROM documents INDEXED BY documents_vanished WHERE vanished IS NOT NULL AND origin = ?"
    return SiteAccount(
        seeds=tuple(seed["url"] for seed in seeds) if own else (),
        barren_seeds=tuple(barren) if own and len(barren) < len(seeds) else (),
        run=own.get(cut_short[-1]["run"]) if seeds else None,
        notes=tuple(shortfalls.unfinished(database, site)),
        waiting=int(waiting),
        vanished=database.execute(query, (site,)).fetchone()[0],
        read=read,
    )
