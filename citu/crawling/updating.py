"""Read the known sites again, each as it was last crawled, and say what has changed."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from citu.crawling import process
from citu.crawling.accounts import explain
from citu.crawling.revisits import DUE, REASONS, unfinished
from citu.crawling.runs import runs
from citu.model.errors import UserError
from citu.model.settings import Progress
from citu.store.database import connect
from crawler import CrawlSettings, Reason, Seed

POLL_SECONDS = 0.5
READING = "Reading the sites again"
"""How the steps of an update begin, until it builds."""


@dataclass(frozen=True)
class UpdateReport:
    """The first three hold documents' ids."""

    added: list[str]
    changed: list[str]
    """Replaced under the same id, or back after having vanished."""
    vanished: list[str]
    """Kept, and marked with the day."""
    unchecked: int
    """Known pages that could not be read this time. They stay as they were."""
    problems: list[str]
    """A line for each site that has such pages: why, and what to try."""


def known_seeds(database: sqlite3.Connection) -> dict[CrawlSettings, list[Seed]]:
    """By the settings of their site's last crawl."""
    known = [(seed, run.settings) for run in runs(database) for seed in run.seeds]
    latest = {seed.site: settings for seed, settings in known}
    groups = defaultdict(list)
    for seed, _ in known:
        groups[latest[seed.site]].append(seed)
    return groups


def revisit(folder: Path, max_pages: int | None, progress: Progress, stopped: Callable[[], bool]) -> bool:
    """False if it was stopped. The next call then goes on from there."""
    with connect(folder) as database:
        groups = known_seeds(database)
        if not groups:
            raise UserError(
                f"{folder} has no site to read again. Crawl one with `citu crawl URL`; "
                "for changed files, use `citu add` and `citu build`."
            )
        for last, seeds in groups.items():
            settings = CrawlSettings(
                max_pages=max_pages or last.max_pages,
                depth=last.depth,
                delay=last.delay,
                max_bytes=last.max_bytes,
                timeout=last.timeout,
            )
            crawl = process.start_revisits(folder, seeds, settings)
            try:
                while not crawl.wait(POLL_SECONDS):
                    if stopped():
                        return False
                    asked, known = database.execute(
                        """SELECT total(checked = ?), total(state IN ('list', 'document')) FROM pages""",
                        (unfinished(database),),
                    ).fetchone()
                    progress(f"{READING}: {asked:,.0f} pages", min(1, asked / (known + 1)))
            finally:
                crawl.stop()
    return True


def report(database: sqlite3.Connection) -> UpdateReport:
    """On the latest update, with all the runs that it took."""
    (update,) = database.execute("SELECT coalesce(max(number), 0) FROM updates").fetchone()
    ids = defaultdict(list)
    for news, id in database.execute(
        """SELECT DISTINCT news, id FROM pages JOIN documents ON documents.number = document
           WHERE checked = ? AND news IS NOT NULL ORDER BY document""",
        (update,),
    ):
        ids[news].append(id)
    sites = {seed.site for seeds in known_seeds(database).values() for seed in seeds}
    # With max(), SQLite takes the bare columns from the row that has it: one that says what went wrong.
    troubles = database.execute(
        f"""SELECT site, count(*) pages, reason, url, detail, max(checked = :update) asked FROM pages
            WHERE checked = :update AND news = 'unchecked' OR state IN ('list', 'document') AND {DUE}
            GROUP BY site""",
        {"update": update, "reasons": REASONS},
    ).fetchall()
    troubles = [row for row in troubles if row["site"] in sites]
    unchecked = sum(row["pages"] for row in troubles)
    return UpdateReport(ids["added"], ids["changed"], ids["vanished"], unchecked, [*map(_problem, troubles)])


def close(database: sqlite3.Connection) -> None:
    database.execute("UPDATE updates SET finished = strftime('%Y-%m-%dT%H:%M:%SZ') WHERE finished IS NULL")


def _problem(row: sqlite3.Row) -> str:
    if not row["asked"]:
        return f"{row['site']} was not read to the end. Update again to go on."
    return explain(Reason[row["reason"]], row["site"], row["url"], row["detail"])
