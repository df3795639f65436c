import pytest

from citu import crawling
from citu.crawling.frontiers.stored import StoredFrontier
from citu.model.errors import UserError
from citu.store.database import connect
from crawler import Article, CrawlSettings, NoArticle, Page, Reason, Seed

SEED = Seed.parse("paper.example.com")


@pytest.fixture
def database(tmp_path):
    with connect(tmp_path, create=True) as database:
        StoredFrontier(database).sow([SEED])
        yield database


def visit_next(database, content, *paths):
    frontier = StoredFrontier(database)
    visit = frontier.next(SEED.site, None, ())
    frontier.finish(visit, Page(visit.link, content, tuple(SEED.link(SEED.url + path) for path in paths)))


@pytest.mark.parametrize("reason", Reason)
def test_every_way_to_yield_nothing_has_its_line_of_advice(database, reason):
    assert crawling.tally(database).advice is None
    visit_next(database, NoArticle(reason, SEED.url))
    advice = crawling.tally(database).advice
    assert SEED.site in advice
    assert "\n" not in advice


def test_advice_is_about_the_latest_crawl(database):
    visit_next(database, NoArticle(Reason.UNKNOWN_HOST))
    StoredFrontier(database).sow([Seed.parse("other.example.com")])
    assert crawling.tally(database).advice is None


def test_a_site_that_turned_busy_is_not_blamed_on_the_budget(database):
    visit_next(database, NoArticle(Reason.LIST), "/a", "/b")
    visit_next(database, NoArticle(Reason.BUSY, "HTTP 429"))
    assert "HTTP 429" in crawling.tally(database).advice


@pytest.mark.parametrize(
    ("is_deep", "section", "story"),
    [(False, "node/{}", "node/1{:03}"), (True, "?a=list&c=x&id={}", "?a=show&c=x&id={}")],
)
def test_sections_and_stories_with_alike_addresses_are_no_loop(database, is_deep, section, story):
    sections = [section.format(number) for number in range(1, 41)]
    if is_deep:
        visit_next(database, NoArticle(Reason.LIST), section.format(0))
    visit_next(database, NoArticle(Reason.LIST), *sections)
    for number in range(30):
        visit_next(database, NoArticle(Reason.LIST), story.format(number))
    assert crawling.tally(database).waiting >= 30


def test_only_passing_troubles_are_tried_again(database):
    visit_next(database, NoArticle(Reason.LIST), "/gone", "/busy")
    visit_next(database, NoArticle(Reason.NOT_FOUND))
    visit_next(database, NoArticle(Reason.BUSY))
    StoredFrontier(database).sow([SEED])
    tally = crawling.tally(database)
    assert (tally.lists, tally.skipped, tally.waiting) == (1, {"page not found": 1}, 1)


def test_a_reprint_on_another_day_is_a_document(database):
    visit_next(database, Article("题", "文", "2024-01-01"), "/print", "/again")
    visit_next(database, Article("题", "文", "2024-01-01"))
    visit_next(database, Article("题", "文", "2024-01-02"))
    tally = crawling.tally(database)
    assert (tally.documents, tally.duplicates) == (2, 1)


@pytest.mark.parametrize("seeds", [[], ["file:///a.html"], ["http://name:secret@example.com"]])
def test_bad_seeds_leave_no_project_behind(tmp_path, seeds):
    with pytest.raises(UserError):
        crawling.start(tmp_path / "project", seeds, CrawlSettings())
    assert not (tmp_path / "project").exists()
