"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

from citu.crawling.accounts import Skip, Tally, skips, tally
from citu.crawling.articles.texts import settle
from citu.crawling.plans import plan
from citu.crawling.process import Crawl, crawl_settings, start
from citu.crawling.runs import Run, has_seeds, runs
from citu.crawling.shortfalls import unfinished
from citu.crawling.updating import UpdateReport, accept_changes

__all__ = [
    "Crawl",
    "Run",
    "Skip",
    "Tally",
    "UpdateReport",
    "accept_changes",
    "crawl_settings",
    "has_seeds",
    "plan",
    "runs",
    "settle",
    "skips",
    "start",
    "tally",
    "unfinished",
]
