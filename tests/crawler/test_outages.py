"""What a site's bad days do to the articles that a project has."""

import json

import pytest

from citu import crawling
from crawler.reading.article import read_page
from tests.crawler.paper import (
    BUSY,
    FIREWALL,
    FOOTER,
    NOTICES,
    OUTAGES,
    REQUESTS,
    ROOT,
    UNDER_THE_TITLE,
    WITHDRAWN,
    front,
    lines,
    news,
    page,
    rewritten,
    title,
    written,
)


@pytest.mark.parametrize("spoilt", [1, 4, 12])
@pytest.mark.parametrize("kind", NOTICES | UNDER_THE_TITLE)
def test_a_notice_never_replaces_an_article(paper, kind, spoilt):
    paper.crawl()
    paper.spoil((NOTICES | UNDER_THE_TITLE)[kind], range(spoilt))
    for _ in range(2):
        assert news(paper.update()) == (0, 0, 0, spoilt)
        assert paper.texts == written(12)
        assert paper.unfinished == ["held_host" if spoilt == 12 else "held_page"]
    paper.publish(12)
    assert news(paper.update()) == (0, 0, 0, 0)
    assert (paper.texts, paper.unfinished, paper.versions) == (written(12), [], [])


@pytest.mark.parametrize("articles", [1, 2, 12])
@pytest.mark.parametrize("kind", NOTICES)
def test_a_notice_on_the_list_too_changes_nothing(paper, kind, articles):
    paper.publish(articles)
    paper.crawl()
    paper.pages = {path: NOTICES[kind](0) for path in paper.pages}
    paper.crawl()
    assert paper.update().unchecked >= articles
    assert paper.texts == written(articles)
    paper.publish(articles + 1)
    assert news(paper.update()) == (1, 0, 0, 0)
    assert (paper.texts, paper.unfinished) == (written(articles + 1), [])


@pytest.mark.parametrize("kind", OUTAGES)
def test_when_most_of_a_site_changes_at_once_nothing_does(paper, kind):
    paper.crawl()
    paper.publish(13)
    paper.spoil(OUTAGES[kind], range(1, 12))
    assert news(paper.update()) == (0, 0, 0, 11)
    assert (paper.texts, paper.unfinished) == (written(12), ["held_host"])
    paper.publish(13)
    assert news(paper.update()) == (1, 0, 0, 0)


def test_an_article_that_led_to_another_for_a_while_comes_back(paper):
    paper.crawl()
    paper.spoil(OUTAGES["to an article"], [1])
    assert news(paper.update()) == (0, 0, 1, 0)
    paper.publish(12)
    assert news(paper.update()) == (0, 1, 0, 0)


def test_a_notice_above_the_footer_of_a_very_small_site_replaces_nothing(paper):
    paper.publish(2, FOOTER, FIREWALL)
    paper.crawl()
    before = paper.texts
    paper.pages["/a/0"] = page(title(0), BUSY, FOOTER, FIREWALL)
    assert news(paper.update()) == (0, 0, 0, 1)
    assert paper.texts == before


def test_a_site_of_two_articles_may_lose_one_but_not_both(paper):
    paper.publish(2)
    paper.crawl()
    paper.spoil(OUTAGES["not found"], [0, 1])
    assert news(paper.update()) == (0, 0, 0, 2)
    paper.pages["/a/1"] = rewritten(1)
    assert news(paper.update()) == (0, 1, 1, 0)


@pytest.mark.parametrize("kind", [*NOTICES, *UNDER_THE_TITLE])
def test_a_crawl_from_known_articles_keeps_them_too(paper, kind):
    paper.crawl()
    paper.spoil((NOTICES | UNDER_THE_TITLE)[kind], range(12))
    paper.crawl("/a/1", "/a/2")
    assert (paper.texts, paper.unfinished) == (written(12), ["held_page"])


@pytest.mark.parametrize("notice", [NOTICES["busy"], OUTAGES["not found"]])
def test_an_update_that_is_killed_in_an_outage_leaves_no_trace_of_it(paper, notice):
    paper.crawl()
    paper.spoil(notice, range(12))
    paper.update(visits=5)
    crawling.settle(paper.database)
    assert (paper.texts, paper.unfinished) == (written(12), ["update_cut_short"])
    paper.publish(12)
    assert news(paper.update()) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    "edited",
    [
        page(title(0), *(line.replace("210", "250") for line in lines(0))),
        page("更正：今年的民生实事", *lines(0)),
        page(title(0), *lines(0), WITHDRAWN),
        page(title(0), lines(0)[0], lines(0)[2]),
        page(title(0), *lines(0)[:2]),
        rewritten(0),
        page(
            title(0),
            "市交通局昨天通报，全市公交线路调整方案已获批准，首批十二条线路下月起延长运营时间，末班车推迟到夜里十一点。",
            "方案还提出新建三座换乘枢纽，偏远乡镇将开通预约班车，所需专项资金由市区两级财政分担，进展按月向社会公布。",
        ),
    ],
)
def test_real_edits_withdrawals_and_new_articles_are_taken(paper, edited):
    paper.crawl()
    paper.publish(13)
    paper.pages |= {"/a/0": edited, "/a/1": None, "/a/2": OUTAGES["to the front"](2)}
    assert news(paper.update()) == (1, 1, 2, 0)
    assert paper.texts["/a/0"] == read_page(edited.encode(), ROOT)[0].text
    assert (paper.versions, paper.unfinished) == ([written(1)["/a/0"]], [])


def test_a_counter_on_every_page_holds_no_new_article_back(paper):
    paper.publish(12)
    paper.spoil(lambda n: page(title(n), *lines(n), f"已有{next(REQUESTS)}人读过。"), range(12))
    paper.crawl()
    paper.publish(13)
    paper.spoil(lambda n: page(title(n), *lines(n), f"已有{next(REQUESTS)}人读过。"), range(12))
    assert len(paper.update().added) == 1


def test_a_site_that_has_really_changed_is_taken_when_the_user_says_so(paper):
    paper.crawl()
    paper.spoil(rewritten, range(6))
    paper.spoil(OUTAGES["not found"], [6, 7])
    paper.spoil(NOTICES["busy"], [8, 9])
    paper.spoil(OUTAGES["shuffled"], [10])
    assert news(paper.update()) == (0, 0, 0, 11)
    assert news(paper.update(accept=True)) == (0, 7, 4, 0)
    assert (len(paper.versions), paper.unfinished) == (7, [])
    assert paper.documents["/a/8"].text == written(12)["/a/8"]


def test_a_notice_that_stays_for_a_week_marks_its_article_as_vanished(paper):
    paper.crawl()
    paper.spoil(UNDER_THE_TITLE["withdrawn"], [0])
    paper.update()
    paper.database.execute("UPDATE changes SET since = datetime('now', '-8 days')")
    assert news(paper.update()) == (0, 0, 1, 0)
    assert news(paper.update()) == (0, 0, 0, 0)
    assert (paper.documents["/a/0"].text, paper.unfinished) == (written(1)["/a/0"], [])
    paper.publish(12)
    assert news(paper.update()) == (0, 1, 0, 0)


def test_a_site_that_moves_all_its_articles_keeps_them(paper):
    paper.crawl()
    ids = [document.id for document in paper.documents.values()]
    paper.pages = {
        path.replace("/a/", "/b/"): html.replace("/a/", "/b/") for path, html in paper.pages.items()
    }
    assert news(paper.update()) == (0, 0, 0, 0)
    assert [paper.documents[f"/b/{n}"].id for n in range(12)] == ids


def test_a_night_of_maintenance_by_the_commands(site, project):
    good = {f"/a/{n}": page(title(n), *lines(n)) for n in range(12)} | {"/": front(range(12))}
    site.pages, site.otherwise = {"/": good["/"]}, NOTICES["busy"](0)
    first = project.run("crawl", site.url)
    assert (first.returncode, project.documents()) == (1, [])
    assert "shows a notice in place of articles" in first.stderr
    site.pages = good
    assert "used up its page budget" in project.run("crawl", site.url, "--max-pages", "8").stdout
    assert project.run("crawl", site.url).stdout == "12 documents in the project.\n"
    site.pages = good | {f"/a/{n}": rewritten(n) for n in range(12)}
    held = project.run("update")
    assert (held.returncode, held.stdout) == (3, "")
    assert "citu changed nothing" in held.stderr
    assert sorted(document.text for document in project.documents()) == sorted(written(12).values())
    accepted = project.run("update", "--accept-changes", "--json")
    assert (accepted.returncode, len(json.loads(accepted.stdout)["changed"])) == (0, 12)
