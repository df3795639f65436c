"""Read the known sites again, each as it was last crawled, and say what has changed."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from citu.crawling import process
from citu.crawling.accounts import explain
from citu.crawling.frontiers.revisits import open_update
from citu.crawling.runs import runs
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.settings import Progress
from citu.model.views import Count
from citu.store.database import connect
from citu.store.sources import KEPT_SITE
from crawler import CrawlSettings, Reason, Seed

POLL_SECONDS = 0.5


@dataclass(frozen=True)
class UpdateReport:
    """The first three hold documents' ids."""

    added: list[str]
    changed: list[str]
    """Replaced under the same id, or back after having vanished."""
    vanished: list[str]
    """Kept, and marked with the day."""
    unchecked: int
    """Known pages that could not be read this time, or were not believed. They stay as they were."""
    problems: list[Message]
    """A line for each site that has such pages: why, and what to try."""
    reprints: Sequence[str] = ()
    """Those of the added that the build found to repeat another document."""

    def count_added(self) -> Count:
        return Count(len(self.added) - len(self.reprints), len(self.reprints))


def known_seeds(database: sqlite3.Connection, site: str | None = None) -> dict[CrawlSettings, list[Seed]]:
    """Group the seeds by the settings of their site's last crawl."""
    known = [
        (seed, run.settings) for run in runs(database) for seed in run.seeds if site in (None, seed.site)
    ]
    latest = {seed.site: settings for seed, settings in known}
    groups = defaultdict(list)
    for seed, _ in known:
        groups[latest[seed.site]].append(seed)
    return groups


def revisit(
    folder: Path,
    site: str | None,
    max_pages: int | None,
    progress: Progress,
    stopped: Callable[[], bool],
    *,
    accept_changes: bool,
) -> bool:
    """Read one known site again, or every one. Give False if it was stopped: the next call then goes on from there."""
    with connect(folder) as database, ExitStack() as afterwards:
        if accept_changes and process.is_running(
            folder
        ):  # the update that runs was not told to believe anything
            raise UserError("crawl.already_running", folder=folder)
        database.execute("UPDATE seeds SET accepting = ? AND site = ifnull(?, site)", (accept_changes, site))
        afterwards.callback(database.execute, "UPDATE seeds SET accepting = 0 WHERE accepting")
        groups = known_seeds(database, site)
        if not groups:
            raise UserError("crawl.no_site", folder=folder)
        for last, seeds in groups.items():
            settings = CrawlSettings(
                max_pages=max_pages or last.max_pages,
                depth=last.depth,
                delay=last.delay,
                max_bytes=last.max_bytes,
                timeout=last.timeout,
                render=last.render,
            )
            crawl = process.start_revisits(folder, seeds, settings)
            try:
                while not crawl.wait(POLL_SECONDS):
                    if stopped():
                        return False
                    asked, known = database.execute(
                        """SELECT total(checked = ?), total(state IN ('list', 'document')) FROM pages""",
                        (open_update(database),),
                    ).fetchone()
                    progress(Message("crawl.reading_again", pages=int(asked)), min(1, asked / (known + 1)))
            finally:
                crawl.stop()
    return True


def report(database: sqlite3.Connection) -> UpdateReport:
    """Report on the latest update, with all the runs that it took."""
    (update,) = database.execute("SELECT coalesce(max(number), 0) FROM updates").fetchone()
    ids = defaultdict(list)
    for news, id in database.execute(
        f"""SELECT DISTINCT news, id FROM pages JOIN documents ON documents.number = document
           WHERE checked = ? AND {KEPT_SITE} AND news IS NOT NULL ORDER BY document""",
        (update,),
    ):
        ids[news].append(id)
    troubles = problems(database)
    unchecked = sum(pages for pages, _ in troubles)
    return UpdateReport(ids["added"], ids["changed"], ids["vanished"], unchecked, [m for _, m in troubles])


def problems(database: sqlite3.Connection, only_site: str | None = None) -> list[tuple[int, Message]]:
    """List what is held back, and what the latest update could not read: the pages, and what to do."""
    is_meant = f"site = ifnull(?, site) AND {KEPT_SITE}"
    held = database.execute(
        f"""SELECT host, held, min(url), count(*), count(CASE news WHEN 'unchecked' THEN 1 END)
           FROM changes JOIN pages USING (key) WHERE held IS NOT NULL AND {is_meant} GROUP BY host, held""",
        (only_site,),
    )
    found = [
        (known, Message(f"crawl.held_{doubted}", site=host, url=url, pages=pages))
        for host, doubted, url, pages, known in held
    ]
    (update,) = database.execute("SELECT max(number) FROM updates").fetchone()
    unread = dict(_unread(database, update)) if open_update(database) else {}
    found += [
        (pages, Message("crawl.update_cut_short", site=site))
        for site, pages in unread.items()
        if only_site in (None, site)
    ]
    failures = database.execute(
        f"""SELECT site, count(*), reason, url, detail, min(number) FROM pages
           WHERE checked = ? AND news = 'unchecked' AND reason IS NOT NULL AND key NOT IN (SELECT key FROM changes)
           AND {is_meant} GROUP BY site""",
        (update, only_site),
    )
    return found + [
        (pages, explain(Reason[why], site, url, detail)) for site, pages, why, url, detail, _ in failures
    ]


def close(database: sqlite3.Connection) -> None:
    """Mark the update as finished, so that the next one starts afresh."""
    database.execute("UPDATE updates SET finished = strftime('%Y-%m-%dT%H:%M:%SZ') WHERE finished IS NULL")


def _unread(database: sqlite3.Connection, update: int) -> list[tuple[str, int]]:
    """Count each site's known pages that the update has not asked for, or whose changes it has not judged."""
    sites = {seed.site for run in runs(database) for seed in run.seeds}
    rows = database.execute(
        """SELECT site, count(*) FROM pages WHERE state IN ('list', 'document') AND checked < ?1
           OR key IN (SELECT key FROM changes WHERE held IS NULL AND checked = ?1) GROUP BY site""",
        (update,),
    )
    return [(site, pages) for site, pages in rows if site in sites]
