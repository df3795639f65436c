"""Run a crawl, with Scrapy set up to be safe on a stranger's site."""

from collections.abc import Sequence
from typing import Any, cast

from scrapy import signals
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.downloadermiddlewares import cookies
from scrapy.downloadermiddlewares.offsite import OffsiteMiddleware
from twisted.internet.defer import Deferred, succeed
from twisted.python.failure import Failure

from crawler.addresses.scope import split_domain
from crawler.addresses.sites import WEB_SCHEMES, Seed
from crawler.fetching.guards import AddressGuard, PaceGuard, SiteGuard
from crawler.fetching.issuers import IssuerFinder
from crawler.fetching.robots import AGENT, RobotsGuard
from crawler.fetching.spider import OPEN_VISITS, SiteSpider
from crawler.fetching.tls import Downloads
from crawler.frontier import Ending, Frontier
from crawler.reading.formats import FileReader
from crawler.settings import CrawlSettings

MAX_REDIRECTS = 10


def crawl(
    seeds: Sequence[Seed], settings: CrawlSettings, frontier: Frontier, read_file: FileReader | None = None
) -> Ending:
    """Visit what waits in the frontier on the seeds' sites, until none is left or the budget is spent.

    Twisted's reactor runs once, so each crawl needs a process of its own. To stop a crawl, end that process.
    """
    cookies._split_domain = split_domain  # its own would download a suffix list at the first cookie
    process = _Process(_scrapy_settings(settings))
    crawler = process.create_crawler(SiteSpider)
    failures: list[Failure] = []

    def give_up(failure: Failure) -> None:
        # Scrapy would log the error and go on, though a frontier that cannot write keeps nothing.
        failures.append(failure)
        if len(failures) == 1:
            process._graceful_stop_reactor()

    crawler.signals.connect(give_up, signals.spider_error)
    task = process.crawl(crawler, seeds, settings, frontier, read_file)
    if settings.max_minutes:
        task.get_loop().call_later(60 * settings.max_minutes, process.run_out_of_time)
    process.start(install_signal_handlers=False)
    if failures:
        failures[0].raiseException()
    if task.done():
        task.result()
    if process.out_of_time:
        return "minutes"
    return "pages" if cast(SiteSpider, crawler.spider).budget <= 0 else "done"


class _Process(AsyncCrawlerProcess):
    out_of_time = False

    def run_out_of_time(self) -> None:
        """Stop at once. Scrapy would wait for the open visits, which a site's pace can make last minutes."""
        self.out_of_time = True
        self._stop_reactor()

    def _stop_dfd(self) -> Deferred[Any]:
        return succeed(None) if self.out_of_time else super()._stop_dfd()


def _scrapy_settings(settings: CrawlSettings) -> dict[str, Any]:
    return {
        # Nothing listens, and nothing but the web is read.
        "TELNETCONSOLE_ENABLED": False,
        "REMOTE_CONTROL_ENABLED": False,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "s3"))
        | dict.fromkeys(WEB_SCHEMES, Downloads),
        "DOWNLOADER_MIDDLEWARES": {
            OffsiteMiddleware: None,
            SiteGuard: 50,
            RobotsGuard: 100,
            AddressGuard: 800,
            IssuerFinder: 900,
            PaceGuard: 950,
        },
        # No page holds the crawl up.
        "DOWNLOAD_MAXSIZE": settings.max_bytes,
        "DOWNLOAD_WARNSIZE": 0,
        "DOWNLOAD_TIMEOUT": settings.timeout,
        "DNS_TIMEOUT": settings.timeout,
        "REDIRECT_MAX_TIMES": MAX_REDIRECTS,
        "RETRY_TIMES": 1,
        # Manners.
        "USER_AGENT": f"{AGENT} (topic-map crawler)",
        "DEFAULT_REQUEST_HEADERS": {"Accept": "text/html,*/*;q=0.5", "Accept-Language": "zh,*;q=0.5"},
        "DOWNLOAD_DELAY": 0,  # `crawler.fetching.pace` keeps it
        "CONCURRENT_REQUESTS_PER_DOMAIN": OPEN_VISITS,
        "CONCURRENT_REQUESTS": 32 * OPEN_VISITS,
        # Every request must come back to the spider, which accounts for it.
        "HTTPERROR_ALLOW_ALL": True,
        "URLLENGTH_LIMIT": 0,
        "METAREFRESH_ENABLED": False,  # followed as a link: pages that refresh themselves are no loop
        "REFERRER_POLICY": "no-referrer",  # Scrapy would name the page read last, not the one that links here
        "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
        "LOG_LEVEL": "WARNING",
    }
