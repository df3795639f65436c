"""Say which crawls and updates have left work undone, and what the next step is."""

import json
import sqlite3
from collections import defaultdict
from pathlib import Path

from citu.crawling import updating
from citu.crawling.accounts import advice_on, explain
from citu.crawling.frontiers.revisits import open_update
from citu.crawling.process import is_running
from citu.model.messages import Message
from citu.store.sources import KEPT_SITE
from crawler import Reason, Seed
from crawler.outcomes import PASSING

BLOCKED_SHARE = 0.05
"""Of a site's articles. Most sites refuse a few addresses for good, which is no work left undone."""
BLOCKED_PAGES = 20
"""As many failures count on a site of any size."""
MIN_DOUBTFUL = 3
"""Fewer pages that are not what their links promised are the site's own slips."""


def unfinished(database: sqlite3.Connection, only_site: str | None = None) -> list[Message]:
    """Give a message for each site or seed that was not read as asked. Work that is under way gives none."""
    seeds = database.execute(f"SELECT * FROM seeds WHERE {KEPT_SITE} ORDER BY run, rowid").fetchall()
    if not seeds:
        return []
    may_run = seeds[-1]["ended"] is None or open_update(database)
    is_busy = bool(may_run) and is_running(
        Path(database.execute("PRAGMA database_list").fetchone()[2]).parent
    )
    by_site = defaultdict(list)
    for seed in seeds:
        if only_site in (None, seed["site"]):
            by_site[seed["site"]].append(seed)
    failures = _failures(database)
    messages = []
    for site, own in by_site.items():
        last = own[-1]
        if is_busy and last["run"] == seeds[-1]["run"] and last["ended"] is None:
            continue
        documents = database.execute("SELECT count(*) FROM documents WHERE origin = ?", (site,)).fetchone()[0]
        messages += _unrendered(database, last)
        if not documents and (advice := advice_on(database, site)):
            messages += [advice] * (advice.code != "crawl.advice_scripted") + _pagers(database, site)
            continue
        waiting = _waiting(database, last)
        fruitless = [message for seed in own if (message := barren(database, seed))]
        if blocked := _blocked(site, failures[site], documents):
            messages.append(blocked)
        elif waiting:
            messages.append(_ended(last, site, waiting))
        earlier = [seed for seed in own if seed["run"] < last["run"]]
        cut_short = [seed for seed in earlier if seed["ended"] != "done"] or earlier
        if cut_short and (postponed := _waiting(database, cut_short[-1], is_postponed=True)):
            messages.append(_ended(cut_short[-1], cut_short[-1]["url"], postponed))
        messages += fruitless + _pagers(database, site)
    problems = [message for _, message in updating.problems(database, only_site)]
    return messages + [m for m in problems if not (is_busy and m.code == "crawl.update_cut_short")]


def _unrendered(database: sqlite3.Connection, seed: sqlite3.Row) -> list[Message]:
    """Count the site's pages that needed a browser, and its lists that one did not turn to the end."""
    rows = database.execute(
        """SELECT why, count(*), url, min(number) FROM (
               SELECT unturned AS why, url, number FROM pages
               WHERE site = ?1 AND unturned != 'old' AND state = 'list'
               UNION ALL SELECT 'browser', url, number FROM pages INDEXED BY pages_by_state
               WHERE site = ?1 AND state = 'skipped' AND reason = 'SCRIPTED') GROUP BY why""",
        (seed["site"],),
    )
    names = {} if json.loads(seed["settings"]).get("render", True) else {"browser": "declined"}
    return [
        Message(f"crawl.unread_{names.get(why, why)}", site=seed["site"], pages=pages, url=url)
        for why, pages, url, _ in rows
    ]


def _ended(seed: sqlite3.Row, name: str, waiting: int) -> Message:
    code = seed["ended"] if seed["ended"] in ("pages", "minutes") else "early"
    return Message(f"crawl.ended_{code}", site=name, pages=waiting)


def _pagers(database: sqlite3.Connection, site: str) -> list[Message]:
    pages, url, _ = database.execute(
        "SELECT count(*), url, min(number) FROM pages WHERE scripted_pager AND unturned IS NULL AND site = ?",
        (site,),
    ).fetchone()
    return [Message("crawl.pager_unfollowed", site=site, pages=pages, url=url)] if pages else []


def _waiting(database: sqlite3.Connection, seed: sqlite3.Row, *, is_postponed: bool = False) -> int:
    """Count the pages that the site's last crawl, or else an earlier one, was asked to fetch and did not."""
    settings = json.loads(seed["settings"])
    (count,) = database.execute(
        f"""SELECT count(*) FROM pages WHERE state = 'waiting' AND depth <= coalesce(:depth, depth)
            AND (site = :site {"OR site NOT IN (SELECT site FROM seeds)" * settings.get("leave_sites", False)})
            AND postponed = {is_postponed:d} AND (NOT checked OR key NOT IN (SELECT key FROM changes))""",
        {"site": seed["site"], "depth": settings.get("depth") and min(settings["depth"], 2**62)},
    ).fetchone()
    return int(count)


def _failures(database: sqlite3.Connection) -> defaultdict[str, list[sqlite3.Row]]:
    """Count by site and reason the pages that are to be tried again, the commonest reason first."""
    rows = database.execute(
        """SELECT site, reason, url, detail, count(*) AS pages, min(number) FROM pages
           WHERE state = 'skipped' AND depth > 0
           AND (doubtful AND reason != 'SOFT_404' OR reason IN (SELECT value FROM json_each(?)))
           AND (document IS NULL OR reason != 'STAND_IN') GROUP BY site, reason ORDER BY pages DESC""",
        (json.dumps([reason.name for reason in PASSING]),),
    )
    failures = defaultdict(list)
    for row in rows:
        if Reason[row["reason"]] in PASSING or row["pages"] >= MIN_DOUBTFUL:
            failures[row["site"]].append(row)
    return failures


def _blocked(site: str, failures: list[sqlite3.Row], documents: int) -> Message | None:
    pages = sum(row["pages"] for row in failures)
    if not pages or pages < min(BLOCKED_SHARE * documents, BLOCKED_PAGES):
        return None
    _, reason, url, detail, *_ = failures[0]
    return Message("crawl.blocked", site=site, pages=pages, cause=explain(Reason[reason], site, url, detail))


def barren(database: sqlite3.Connection, seed: sqlite3.Row) -> Message | None:
    """Speak of a seed that gave no article and led to none, on a site that has some."""
    url, site = seed["url"], seed["site"]
    key = Seed(url, site).key
    page = database.execute("SELECT * FROM pages WHERE key = ?", (key,)).fetchone()
    # Format 1 kept only a page's new links, so its lists cannot be judged.
    if page["state"] != "skipped" and (page["state"] != "list" or page["link_text"] is None):
        return None
    fruit = database.execute(
        """WITH RECURSIVE below (number, state) AS (
               SELECT number, state FROM pages WHERE parent = ?1
               UNION SELECT number, state FROM links JOIN pages ON number = target
                     WHERE source = ?1 AND (depth > 0 OR document IS NOT NULL)
               UNION SELECT pages.number, pages.state FROM below JOIN pages ON parent = below.number)
           SELECT 1 FROM below JOIN pages USING (number)
           WHERE below.state NOT IN ('list', 'skipped') OR reason IN ('TOO_OLD', 'EXCLUDED') LIMIT 1""",
        (page["number"],),
    ).fetchone()
    if fruit or page["document"]:
        return None
    if page["state"] == "list":
        return Message("crawl.barren_list", url=url)
    return Message(
        "crawl.barren_seed", url=url, cause=explain(Reason[page["reason"]], site, url, page["detail"])
    )
