"""What came of the pages that a project's crawls found, and why none was an article if none was."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from crawler import Reason
from crawler.outcomes import PASSING

_SAVE_PAGES = "save its pages from a browser and use `citu add`"
_ADVICE = {
    Reason.TOO_SHORT: f"The pages of {{site}} hold too little text. If it needs JavaScript, {_SAVE_PAGES}.",
    Reason.SCRIPTED: f"{{site}} draws its pages with JavaScript. Start from its sitemap or feed, or {_SAVE_PAGES}.",
    Reason.LOGIN: f"{{site}} needs a login. If you have one, {_SAVE_PAGES}.",
    Reason.CAPTCHA: f"{{site}} asks for a captcha. Try again later with a longer --delay, or {_SAVE_PAGES}.",
    Reason.SOFT_404: "{url} says that the page is not found. Check the address in a browser.",
    Reason.SCANNED: "{url} is a scan without text. Run it through text recognition (OCR) and use `citu add`.",
    Reason.LOCKED: "{url} is locked with a password. Save a copy without one and use `citu add`.",
    Reason.OLD_WORD: "{url} is in Word's old format. Save it as .docx and use `citu add`.",
    Reason.NOT_CHINESE: "The pages of {site} hold no Chinese text. Start from its Chinese edition.",
    Reason.NOT_A_PAGE: "{url} is not a web page. Start from a page, or download the file and use `citu add`.",
    Reason.UNREADABLE: "{url} could not be read as a web page. Start from another page of the site.",
    Reason.TOO_LARGE: "{url} is too large for a web page. Start from another page of the site.",
    Reason.ROBOTS: "The robots.txt of {site} forbids crawling {url}. Ask its owner for the texts, "
    "or try another site.",
    Reason.OFF_SITE: "{url} redirects to another site ({detail}). If that is the one you want, start there.",
    Reason.REDIRECT_LOOP: "{url} redirects without end. Open it in a browser and start from where it lands.",
    Reason.ENDLESS: "{site} led to endless pages without articles, such as {url}. Start from a list of "
    "its articles.",
    Reason.PRIVATE_ADDRESS: "{detail} is on a private network. If you trust it, give it as a seed too.",
    Reason.NOT_FOUND: "{url} does not exist ({detail}). Check the address in a browser.",
    Reason.DENIED: f"{{site}} refuses the crawler ({{detail}}). If you have access, {_SAVE_PAGES}.",
    Reason.BUSY: "{site} is busy or failing ({detail}). Try again later, with a longer --delay.",
    Reason.UNKNOWN_HOST: "The host of {url} was not found. Check the address and your connection.",
    Reason.UNREACHABLE: "{url} could not be reached. Check the address and your connection, and try again.",
    Reason.TIMEOUT: "{url} did not answer in time. Check it in a browser, and try again later.",
    Reason.CERTIFICATE: "{url} has no certificate that can be trusted. Check it in a browser, "
    "or try its http:// address.",
}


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
    advice: str | None
    """Where a site of the latest crawl has yielded no document: one line on why, and what to try."""


@dataclass(frozen=True, slots=True)
class Skip:
    url: str
    reason: str
    detail: str


def skips(database: sqlite3.Connection, most_per_reason: int = -1) -> Iterator[Skip]:
    """The skipped addresses, by reason and then in the order of discovery."""
    query = "SELECT url, detail FROM pages WHERE state = 'skipped' AND reason = ? ORDER BY number LIMIT ?"
    for reason in Reason:
        for url, detail in database.execute(query, (reason.name, most_per_reason)):
            yield Skip(url, reason.value, detail or "")


def explain(reason: Reason, site: str, url: str, detail: str) -> str:
    """One line on a skip, and what to try."""
    return _ADVICE[reason].format(site=site, url=url, detail=detail)


def tally(database: sqlite3.Connection) -> Tally:
    states: Counter[str] = Counter()
    skipped: Counter[str] = Counter()
    for state, reason, count in database.execute("SELECT state, reason, count(*) FROM pages GROUP BY 1, 2"):
        states[state] += count
        if state == "skipped":
            skipped[Reason[reason].value] += count
    return Tally(
        addresses=states.total(),
        documents=states["document"],
        duplicates=states["duplicate"],
        lists=states["list"],
        skipped=dict(skipped.most_common()),
        waiting=states["waiting"],
        advice=_advice(database),
    )


def _advice(database: sqlite3.Connection) -> str | None:
    """On the first of the latest run's sites that has been tried and has yielded nothing."""
    barren = database.execute(
        """SELECT DISTINCT site FROM seeds WHERE run = (SELECT max(run) FROM seeds)
           AND NOT EXISTS (SELECT 1 FROM documents WHERE origin = site) ORDER BY rowid"""
    ).fetchall()
    return next(filter(None, (_advice_on(database, site) for (site,) in barren)), None)


def _advice_on(database: sqlite3.Connection, site: str) -> str | None:
    states = dict(database.execute("SELECT state, count(*) FROM pages WHERE site = ? GROUP BY 1", (site,)))
    if not states.keys() - {"waiting"}:
        return None
    # With min(), SQLite takes the bare columns from the row that has it: the page nearest a seed.
    commonest = database.execute(
        """SELECT reason, url, detail, count(*), min(number) FROM pages
           WHERE site = ? AND state = 'skipped' GROUP BY reason ORDER BY 4 DESC, 5 LIMIT 1""",
        (site,),
    ).fetchone()
    if "waiting" in states and not (commonest and Reason[commonest["reason"]] in PASSING):
        return f"The crawl of {site} ended before it met an article. Run it again, with more pages or depth."
    if commonest is None:
        return f"{site} gave only lists of links. If its articles are on another site, start from that one."
    reason, url, detail, *_ = commonest
    return explain(Reason[reason], site, url, detail)
