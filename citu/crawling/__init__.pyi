from . import updating
from .accounts import Skip, Tally, skips, tally
from .articles.texts import settle
from .forgetting import forget, forget_seed
from .plans import plan
from .process import Crawl, crawl_settings, parted, start
from .runs import Run, has_seeds, runs
from .shortfalls import unfinished
from .sites import site_account
from .updating import UpdateReport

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
    "updating",
]
