"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

from citu.crawling.accounts import Tally, tally
from citu.crawling.process import Crawl, start

__all__ = ["Crawl", "Tally", "start", "tally"]
