"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

from citu.crawling.accounts import Skip, Tally, skips, tally
from citu.crawling.process import Crawl, start
from citu.crawling.runs import Run, runs
from citu.crawling.updating import UpdateReport

__all__ = ["Crawl", "Run", "Skip", "Tally", "UpdateReport", "runs", "skips", "start", "tally"]
