"""What came of the pages that a project's crawls found, and why none was an article if none was."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from citu.model.messages import Message
from citu.store.sources import KEPT_SITE
from crawler import Reason
from crawler.outcomes import PASSING


@dataclass(frozen=True, slots=True)
class Tally:
    """Every address found is in exactly one of the counts."""

    addresses: int
    documents: int
    duplicates: int
    """Further addresses of a page that is already a document."""
    lists: int
    skipped: dict[str, int]
    """By reason in plain words, the commonest first."""
    waiting: int
    unfollowed_pagers: int
    """Pages, counted above, whose further pages could not be reached."""
    advice: Message | None
    """Where a site of the latest crawl has yielded no document: one line on why, and what to try."""


@dataclass(frozen=True, slots=True)
class Skip:
    url: str
    reason: Message
    detail: str


def skips(database: sqlite3.Connection, most_per_reason: int = -1) -> Iterator[Skip]:
    """List the skipped addresses, by reason and then in the order of discovery."""
    query = f"""SELECT url, detail FROM pages WHERE state = 'skipped' AND reason = ? AND {KEPT_SITE}
                ORDER BY number LIMIT ?"""
    for reason in Reason:
        for url, detail in database.execute(query, (reason.name, most_per_reason)):
            yield Skip(url, _named(reason), detail or "")


def explain(reason: Reason, site: str, url: str, detail: str) -> Message:
    """Say in one line why a page was skipped, and what to try."""
    return Message(f"crawl.advice_{reason}", site=site, url=url, detail=detail)


def _named(reason: Reason) -> Message:
    return Message(f"crawl.skip_{reason}")


def tally(database: sqlite3.Connection) -> Tally:
    states: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    query = f"SELECT state, reason, count(*) FROM pages WHERE {KEPT_SITE} GROUP BY 1, 2"
    for state, reason, count in database.execute(query):
        states[state] += count
        if state == "skipped":
            skipped[_named(Reason[reason])] += count
    return Tally(
        addresses=states.total(),
        documents=states["document"],
        duplicates=states["duplicate"],
        lists=states["list"],
        skipped=dict(skipped.most_common()),
        waiting=states["waiting"],
        unfollowed_pagers=database.execute(
            f"SELECT count(*) FROM pages WHERE scripted_pager AND {KEPT_SITE}"
        ).fetchone()[0],
        advice=_advice(database),
    )


def _advice(database: sqlite3.Connection) -> Message | None:
    """Advise on the first of the latest run's sites that has been tried and has yielded nothing."""
    barren = database.execute(
        f"""SELECT DISTINCT site FROM seeds WHERE run = (SELECT max(run) FROM seeds) AND {KEPT_SITE}
           AND NOT EXISTS (SELECT 1 FROM documents WHERE origin = site) ORDER BY rowid"""
    ).fetchall()
    return next(filter(None, (advice_on(database, site) for (site,) in barren)), None)


def advice_on(database: sqlite3.Connection, site: str) -> Message | None:
    """Say why a site has given no document, once it has been tried."""
    states = dict(database.execute("SELECT state, count(*) FROM pages WHERE site = ? GROUP BY 1", (site,)))
    if not states.keys() - {"waiting"}:
        return None
    # With min(), SQLite takes the bare columns from the row that has it: the page nearest a seed.
    commonest = database.execute(
        """SELECT reason, url, detail, count(*), min(number) FROM pages
           WHERE site = ? AND state = 'skipped' GROUP BY reason
           ORDER BY reason = 'OUTSIDE_SECTION', 4 DESC, 5 LIMIT 1""",
        (site,),
    ).fetchone()
    if "waiting" in states and not (commonest and Reason[commonest["reason"]] in PASSING):
        return Message("crawl.no_article_yet", site=site)
    if commonest is None:
        return Message("crawl.advice_list", site=site)
    reason, url, detail, *_ = commonest
    return explain(Reason[reason], site, url, detail)
