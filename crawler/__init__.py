"""Gather a site's pages with Scrapy and read the article out of each.

`crawler.run.crawl` is the way in. The names here, `crawler.decoding` and `crawler.reading.article` load no Scrapy.
"""

import os
import sys

if sys.platform == "win32":  # where msvc-runtime puts the C++ libraries that our dependencies need
    os.add_dll_directory(sys.prefix)

from crawler.addresses.sites import Seed
from crawler.frontier import Ending, Frontier, Link, Page, Version, Visit
from crawler.outcomes import Article, NoArticle, Reason, Role
from crawler.settings import CrawlSettings, Invalid

__all__ = [
    "Article",
    "CrawlSettings",
    "Ending",
    "Frontier",
    "Invalid",
    "Link",
    "NoArticle",
    "Page",
    "Reason",
    "Role",
    "Seed",
    "Version",
    "Visit",
]
