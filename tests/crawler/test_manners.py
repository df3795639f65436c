"""One crawl of several awkward sites: its pace on each, the loops that it leaves, and its accounts."""

import json
import time
from email.utils import formatdate
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from crawler.fetching.pace import PATIENCE, Pace, seconds_to_wait

SLACK = 0.85
"""A server's thread notes a request a little after it was sent."""


def failing(times, answer, then):
    asked = count()
    return lambda _: answer if next(asked) < times else then


@pytest.fixture(scope="module")
def crawled(shared):
    new_site, project = shared
    names = "slow glacial pausing closed strained broken loops archive"
    sites = SimpleNamespace(**{name: new_site() for name in names.split()})
    article, listing = sites.slow.article, sites.slow.list

    sites.slow.pages = {"/robots.txt": "User-agent: *\nCrawl-delay: 0.8", "/": listing("/a", "/b", "/c")}
    sites.glacial.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 86400"
    sites.pausing.pages["/"] = failing(1, (429, {"Retry-After": 2}, ""), article("稍候"))
    sites.closed.front(*(f"/{number}" for number in range(20)))
    sites.closed.pages["/robots.txt"] = ""
    sites.closed.otherwise = 503, {"Retry-After": formatdate(time.time() + 7200, usegmt=True)}, ""
    sites.strained.pages["/"] = failing(3, (429, {}, ""), article("拥挤"))
    sites.broken.front("/fails")
    sites.broken.pages["/fails"] = 500, {}, ""

    def loop(request):
        path = request.path
        if path.startswith("/calendar"):
            month = int(path.partition("=")[2])
            days = (f"/day/{month}/{day}" for day in range(9))
            return listing(f"?month={month - 1}", f"?month={month + 1}", *days)
        if path.startswith("/find"):
            return listing(*(f"{path}&{name}={len(path)}" for name in ("sort", "size", "tag")))
        if path.startswith("/story"):
            return article("循环", f"/story?visit={len(sites.loops.requests)}")
        return listing("up/", "down/") if path.startswith("/tree") else listing()

    sites.loops.otherwise = loop
    sites.loops.pages["/robots.txt"] = ""
    sites.loops.pages["/"] = listing("/calendar?month=500", "/find?q=1", "/story?visit=0", "/tree/")

    # Fifty lists of one shape all come before any of their articles.
    sites.archive.pages["/"] = listing("/list_0")
    sites.archive.pages["/list_0"] = listing(*(f"/list_{number}" for number in range(1, 51)))
    for number in range(1, 51):
        sites.archive.pages[f"/list_{number}"] = listing(f"/text/{number}")
        sites.archive.pages[f"/text/{number}"] = article(f"旧闻{number}")

    project.crawl(*(site.url for site in vars(sites).values()), max_pages=1500)
    return sites, project


def gaps(site, path=None):
    return [b - a for a, b in pairwise(at for asked, at in site.requests if path in (None, asked))]


def test_crawl_delay_holds_on_loopback(crawled):
    waits = gaps(crawled[0].slow)
    assert len(waits) == 4
    assert min(waits) > 0.4
    assert sum(waits) > 4 * 0.8 * SLACK


def test_a_crawl_delay_of_a_day_ends_in_a_skip(crawled):
    sites, project = crawled
    assert sites.glacial.paths == ["/robots.txt"]
    assert (
        f"{sites.glacial.url}\tforbidden by robots.txt\tCrawl-delay: 86400\n"
        in project.run("status", "--skipped").stdout
    )


def test_retry_after_is_waited_for_and_the_page_is_kept(crawled):
    sites, project = crawled
    assert gaps(sites.pausing, "/")[0] >= 2
    assert "稍候" in [document.title for document in project.documents()]


def test_a_site_that_asks_for_hours_is_left_and_its_pages_wait(crawled):
    sites, project = crawled
    assert len(sites.closed.paths) <= 2 + 4  # robots.txt, the seed, and those under way
    assert project.tally().waiting == 20 - 8


def test_each_429_doubles_the_wait_and_a_500_slows_too(crawled):
    sites, _ = crawled
    assert sum(gaps(sites.strained, "/")) > (0.2 + 0.4 + 0.8) * SLACK
    assert gaps(sites.broken, "/fails")[0] > 0.1


def test_a_site_that_stays_overloaded_is_left():
    pace = Pace(0)
    for number in range(2 * PATIENCE):
        pace.hear(f"/{number}", 503 if number % PATIENCE else 200)
    assert not pace.left
    pace.hear("/last", 503)
    assert pace.left.detail == "HTTP 503"


@pytest.mark.parametrize(
    "header", ["", "soon", "-5", "²", "Mon, 01 Jan 2001 00:00:00 GMT", "1 Jan 99999999999 0:0"]
)
def test_a_senseless_retry_after_is_no_wait(header):
    assert seconds_to_wait(header) == 0


def test_the_user_agent_names_citu_and_no_browser(crawled):
    agents = {headers["User-Agent"] for site in vars(crawled[0]).values() for headers in site.headers}
    assert agents == {"citu (topic-map crawler)"}


@pytest.mark.parametrize("loop", ["/calendar", "/day", "/find", "/story", "/tree"])
def test_endless_loops_do_not_eat_the_budget(crawled, loop):
    sites, project = crawled
    assert 10 < sum(path.startswith(loop) for path in sites.loops.paths) < 150
    assert project.tally().skipped["endless calendar or parameter loop"]


def test_a_long_archive_is_no_loop(crawled):
    assert sum(document.title.startswith("旧闻") for document in crawled[1].documents()) == 50


def test_the_counts_add_up_and_cover_every_request(crawled):
    sites, project = crawled
    status = json.loads(project.run("status", "--json").stdout)
    parts = [status[name] for name in ("documents", "duplicates", "lists", "waiting")]
    assert all(parts)
    assert sum(parts) + sum(status["skipped"].values()) == status["addresses"]

    fetched = {
        site.url + path[1:] for site in vars(sites).values() for path in site.paths if path != "/robots.txt"
    }
    skipped = {
        json.loads(line)["url"] for line in project.run("status", "--skipped", "--json").stdout.splitlines()
    }
    assert len(fetched | skipped) == status["addresses"] - status["waiting"]

    total, *counts = (
        int(line[:8].replace(",", "")) for line in project.run("status").stdout.splitlines() if line[0] == " "
    )
    assert total == sum(counts) == status["addresses"]
