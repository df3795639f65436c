"""Which crawls count as unfinished, and which seeds as barren."""

from citu import crawling
from tests.crawler.paper import ROOT, front, lines, page, title


def test_a_crawl_that_ended_as_asked_is_finished_and_one_that_was_killed_is_not(paper):
    paper.pages["/a/0"] = page(title(0), *lines(0), after='<a href="/a/1">更多</a>')
    paper.crawl("/a/0", depth=0)
    assert paper.unfinished == []
    paper.crawl(visits=4)
    assert paper.unfinished == ["ended_early"]
    paper.crawl()
    assert paper.unfinished == []


def test_each_seed_that_gave_nothing_is_named_also_after_later_crawls(paper):
    paper.pages |= {"/same": paper.pages["/"], "/empty": front(range(20, 26), lambda n: title(n - 20))}
    paper.crawl("/", "/same", "/empty", "/mistyped")
    paper.crawl("/a/1")
    messages = crawling.unfinished(paper.database)
    assert [(message.code, message.arguments["url"]) for message in messages] == [
        ("crawl.barren_list", f"{ROOT}/empty"),
        ("crawl.barren_seed", f"{ROOT}/mistyped"),
    ]
