"""The lines that all of a site's articles share: what is dropped, and what makes no new version."""

import sqlite3

import pytest

from citu.store import migrations
from tests.crawler.paper import BUSY, FIREWALL, FOOTER, PAYWALL, WITHDRAWN, lines, news, page, title, written


def test_a_new_footer_is_no_news_and_makes_no_version(paper):
    paper.publish(12, FOOTER)
    paper.crawl()
    paper.publish(12, FIREWALL)
    assert news(paper.update()) == (0, 0, 0, 0)
    assert (paper.texts, paper.versions) == (written(12), [])


def test_a_restored_version_stays_until_its_page_changes_again(paper):
    paper.publish(12, FOOTER)
    paper.crawl()
    paper.pages["/a/0"] = page(title(0), *lines(0), BUSY, FOOTER)
    [id] = paper.update().changed
    paper.project.restore(id, paper.project.versions(id)[0].number)
    paper.publish(13, WITHDRAWN)
    paper.pages["/a/0"] = page(title(0), *lines(0), BUSY, WITHDRAWN)
    assert news(paper.update()) == (1, 0, 0, 0)
    assert paper.texts == written(13)
    paper.pages["/a/0"] = page(title(0), *lines(0), BUSY, PAYWALL, WITHDRAWN)
    assert paper.update().changed == [id]
    assert paper.texts["/a/0"].splitlines() == [*lines(0), BUSY, PAYWALL]


VERDICT = "经检验，全部样品均符合国家标准，检验结论为合格。"


@pytest.mark.parametrize(("place", "passed"), [(1, 8), (1, 12), (0, 8), (3, 8), (3, 11)])
def test_a_verdict_that_many_articles_share_stays_and_their_footer_goes(paper, place, passed):
    texts = [[*lines(n)[:place], *[VERDICT] * (n < passed), *lines(n)[place:]] for n in range(12)]
    paper.spoil(lambda n: page(title(n), *texts[n], FOOTER), range(12))
    paper.crawl()
    assert ([text.splitlines() for text in paper.texts.values()], paper.versions) == (texts, [])


def test_a_sentence_that_format_1_cut_comes_back():
    database = sqlite3.connect(":memory:", isolation_level=None)
    migrations.migrate(database, 1)
    for n, stored in enumerate(["甲\n丙", "甲\n乙"], 1):
        database.execute(
            "INSERT INTO documents VALUES (?1, ?1, 's', ?1, 'd', 's', NULL, NULL, '', NULL, '[]', '{}', NULL, ?2)",
            (n, stored),
        )
        database.execute(
            "INSERT INTO readings VALUES (?1, ?1, 's', NULL, 0, 'd', 1, NULL, NULL, '', ?2)",
            (n, "甲\n乙\n丙"),
        )
    migrations.migrate(database)
    assert database.execute("SELECT text FROM documents").fetchall() == [("甲\n乙\n丙",), ("甲\n乙",)]
