"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

from citu.crawling.accounts import Skip, Tally, skips, tally
from citu.crawling.articles.texts import settle
from citu.crawling.forgetting import forget, forget_seed
from citu.crawling.plans import plan
from citu.crawling.process import Crawl, crawl_settings, parted, start
from citu.crawling.runs import Run, has_seeds, runs
from citu.crawling.shortfalls import unfinished
from citu.crawling.sites import site_account
from citu.crawling.updating import UpdateReport
from citu.crawling.updating import report as update_report

__all__ = [
    "Crawl",
    "Run",
    "Skip",
    "Tally",
    "UpdateReport",
    "crawl_settings",
    "forget",
    "forget_seed",
    "has_seeds",
    "parted",
    "plan",
    "runs",
    "settle",
    "site_account",
    "skips",
    "start",
    "tally",
    "unfinished",
    "update_report",
]
