"""python -m benchmarks.plain_spider URL OUT: the peer of `crawl_speed`, as the two manuals would write it."""

import re
import sys
from collections.abc import Iterator
from urllib.parse import urljoin

import trafilatura
from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess
from scrapy.http import Response, TextResponse
from scrapy.linkextractors import LinkExtractor


class PlainSpider(Spider):
    name = "plain"

    def __init__(self, seed: str) -> None:
        super().__init__(start_urls=[seed])
        self._links = LinkExtractor(allow=f"^{re.escape(urljoin(seed, '/'))}")

    def parse(self, response: Response) -> Iterator[dict[str, str | None] | Request]:
        assert isinstance(response, TextResponse)
        yield {"url": response.url, "text": trafilatura.extract(response.text, include_comments=False)}
        yield from response.follow_all(self._links.extract_links(response))


if __name__ == "__main__":
    process = AsyncCrawlerProcess(
        {
            "FEEDS": {sys.argv[2]: {"format": "jsonlines"}},
            "DEPTH_LIMIT": 1,
            "DOWNLOAD_DELAY": 0,
            "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
            "LOG_LEVEL": "ERROR",
            # Saved pages name outside hosts, and nothing may lead there or listen here.
            "METAREFRESH_ENABLED": False,
            "COOKIES_ENABLED": False,
            "HTTPPROXY_ENABLED": False,
            "TELNETCONSOLE_ENABLED": False,
            "REMOTE_CONTROL_ENABLED": False,
        }
    )
    process.crawl(PlainSpider, sys.argv[1])
    process.start()
