"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

from citu.crawling.accounts import Skip, Tally, skips, tally
from citu.crawling.process import Crawl, start
from citu.crawling.updating import UpdateReport

__all__ = ["Crawl", "Skip", "Tally", "UpdateReport", "skips", "start", "tally"]
