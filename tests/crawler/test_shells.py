"""What a crawl does about scripts without a browser. tests/browser/test_rendering.py has the rest."""

import subprocess
import sys

import pytest

from crawler import Reason, Seed
from crawler.addresses.sections import is_front, lies_below
from crawler.reading.article import read_page
from tests.crawler.conftest import Site

SHELL = '<div id="app"></div><script src="/app.js"></script>'

# A crawl on a computer where no program can be started but the readers, which do not go through asyncio.
CRAWL = """
import asyncio, sys
from pathlib import Path
from citu.crawling.frontiers.stored import StoredFrontier
from citu.store.database import connect
from crawler import CrawlSettings, Seed
from crawler.run import crawl

async def refuse(*_, **__):
    raise OSError("not installed")

asyncio.create_subprocess_exec = refuse
with connect(Path(sys.argv[1]), create=True) as database:
    frontier, seeds = StoredFrontier(database), [Seed.parse(sys.argv[2])]
    frontier.sow(seeds)
    crawl(seeds, CrawlSettings(), frontier)
print("playwright" in sys.modules)
"""


def loads_playwright(project, site):
    command = [sys.executable, "-c", CRAWL, project.folder, site.url]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=90).stdout.strip() == b"True"


def test_only_shells_pay_for_a_browser_and_are_counted_if_there_is_none(site, project):
    site.front("/a")
    site.pages["/a"] = site.article("次篇")
    assert not loads_playwright(project, site)
    site.pages |= {"/more": site.list("/b", "/c", "/#/news/1", "/a", "/"), "/b": SHELL, "/c": SHELL}
    site.url += "more"
    assert loads_playwright(project, site)
    assert project.tally().skipped == {"needs JavaScript": 2}
    assert project.unfinished() == ["crawl.unread_browser"]


@pytest.mark.parametrize(
    ("fragment", "is_page"),
    [
        ("#/news/12", True),
        ("#!/news", True),
        ("#news/12", True),
        ("#/?id=3", True),
        ("#/", False),
        ("#!", False),
        ("#top", False),
        ("#page=2", False),
    ],
)
def test_a_fragment_names_a_page_only_if_it_is_a_route(fragment, is_page):
    seed = Seed.parse(f"example.com/{fragment}")
    assert seed.link(seed.url).key == "example.com/" + fragment * is_page


def test_routes_form_sections_as_paths_do():
    assert is_front("example.com/#/home") and not is_front("example.com/#/news")
    assert lies_below("example.com/index.html#/news/12", "example.com/#/news")
    assert not lies_below("example.com/#/jobs/12", "example.com/#/news")


MENU = (
    "<nav>" + "".join(f'<a href="/{n}/">栏目{name}</a>' for n, name in enumerate("甲乙丙丁戊己")) + "</nav>"
)
LIST = MENU + Site.list(*(f"/a/{n}.html" for n in range(10)))


@pytest.mark.parametrize(
    ("below", "is_scripted"),
    [
        ("<div>下拉加载更多</div>", True),
        ("<script>addEventListener('scroll', () => fetch('/more?page=' + ++n))</script>", True),
        ("<script>$(window).scroll(() => $('#top').toggle(pageYOffset > 99))</script>", False),
        ("<div class=page><b>1</b><a href=# onclick=go(2)>2</a><a href=# onclick=go(3)>3</a></div>", True),
        ("<div class=slides><a href=# onclick=go(1)>1</a><a href=# onclick=go(2)>2</a></div>", False),
    ],
)
def test_a_list_may_page_by_scrolling_or_by_bare_numbers(below, is_scripted):
    assert read_page((LIST + below).encode(), "http://a.example/x/").scripted_pager == is_scripted


@pytest.mark.parametrize(
    "body",
    [
        "<div id=page><h1>{{item.title}}</h1><div v-html=item.text></div></div>",
        "".join(f'<li onclick="show({n})">县图书馆今天重新开放的第{n}号消息</li>' for n in range(8)),
    ],
)
def test_templates_and_lists_of_click_handlers_need_a_browser(body):
    html = f"{MENU}{body}<script src=/app.js></script>"
    assert read_page(html.encode(), "http://a.example/x/").content.reason is Reason.SCRIPTED


def test_articles_at_two_routes_are_not_parts_of_one():
    html = Site.article("充电桩进了村") + "<a href='#'>1</a><a href='/#'>下一页</a>"
    assert read_page(html.encode(), "http://a.example/#/detail?id=12").content.part is None
