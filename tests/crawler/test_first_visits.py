"""Error pages that a crawl meets before it knows the article, and short articles that are none."""

import json
import sqlite3

import pytest

from citu import sample
from citu.model.document import Document
from citu.store import documents, migrations
from tests.crawler.paper import (
    BUSY,
    NOTICES,
    ROOT,
    UNDER_THE_TITLE,
    Paper,
    lines,
    news,
    page,
    title,
    written,
)


@pytest.mark.parametrize("again", [Paper.crawl, Paper.update])
@pytest.mark.parametrize("spoilt", [1, 4, 12])
@pytest.mark.parametrize("kind", [kind for kind in NOTICES if kind != "long"])
def test_a_notice_met_on_a_first_crawl_is_no_document_and_is_tried_again(paper, kind, spoilt, again):
    paper.spoil(NOTICES[kind], range(12 - spoilt, 12))
    paper.crawl()
    assert paper.texts == written(12 - spoilt)
    assert paper.unfinished or (kind, spoilt) in [("short", 1), ("with a menu", 1), ("with a menu", 4)]
    paper.publish(12)
    again(paper)
    assert (paper.texts, paper.unfinished) == (written(12), [])


@pytest.mark.parametrize("spoilt", [6, 12])
@pytest.mark.parametrize(
    "notice", [*map(NOTICES.get, ["busy", "numbered", "short"]), UNDER_THE_TITLE["withdrawn"]]
)
def test_a_notice_at_many_addresses_is_known_without_headlines(paper, notice, spoilt):
    paper.publish(12, name=str)
    paper.spoil(notice, range(12 - spoilt, 12))
    paper.crawl()
    assert paper.texts == written(12 - spoilt)
    paper.publish(12, name=str)
    paper.crawl()
    assert paper.texts == written(12)


@pytest.mark.parametrize("again", [Paper.crawl, Paper.update])
@pytest.mark.parametrize("kind", ["busy", "long", "short", "redirected"])
def test_a_front_page_that_was_down_is_tried_again(paper, kind, again):
    paper.pages["/"] = NOTICES[kind](0)
    paper.crawl()
    paper.publish(12)
    again(paper)
    assert paper.texts == written(12) == {path: d.text for path, d in paper.documents.items()}


def test_a_long_notice_is_known_at_two_addresses_and_gives_way_to_its_article_at_one(paper):
    paper.spoil(NOTICES["long"], [10, 11])
    paper.crawl()
    assert paper.texts == written(10)
    paper.pages["/a/10"] = page(title(10), *lines(10))
    paper.crawl()
    paper.publish(12)
    paper.update()
    assert paper.texts == written(12)


def test_a_single_article_that_was_down_is_tried_again(paper):
    paper.spoil(NOTICES["busy"], [0])
    paper.crawl("/a/0")
    paper.publish(12)
    paper.crawl("/a/0")
    assert paper.texts == written(1)
    paper.spoil(NOTICES["long"], [0])
    paper.crawl("/a/0")
    assert paper.texts == written(1)


def test_teasers_met_on_a_first_crawl_give_way_to_the_articles(paper):
    paper.spoil(UNDER_THE_TITLE["teaser"], range(12))
    paper.crawl()
    paper.publish(12)
    assert news(paper.update()) == (0, 12, 0, 0)
    assert paper.texts == written(12)


@pytest.mark.parametrize("name", [str, lambda n: "每日空气质量报告"])
def test_daily_reports_that_differ_only_in_figures_are_articles(paper, name):
    paper.publish(12, name=name)
    text = "今天全市空气质量指数为{}，首要污染物是细颗粒物，各类人群可以正常开展户外活动，预计明天扩散条件继续好转。"
    head = '<meta name="PubDate" content="2024-03-{:02}">'
    paper.spoil(lambda n: head.format(n + 1) + page("每日空气质量报告", text.format(40 + n)), range(12))
    paper.crawl()
    assert (len(paper.texts), paper.unfinished) == (12, [])


def test_a_short_article_with_a_foreign_title_is_not_doubted_for_its_link(paper):
    paper.pages["/a/0"] = page(
        "Buses",
        "市交通局昨天通报，首批十二条巴士下月起延长运营时间，末班车推迟到夜里十一点，方便晚归的市民回家。",
    )
    paper.crawl()
    assert len(paper.texts) == 12


def test_a_map_that_held_a_notice_can_still_be_read_once_it_is_dropped(paper):
    rows = (json.dumps({"title": story.title, "text": story.text}) for story in sample.articles()[:30])
    paper.project.upload("a.jsonl", "\n".join(rows).encode())
    paper.pages["/"] = NOTICES["busy"](0)
    paper.crawl()
    paper.project.build()
    paper.publish(2)
    paper.crawl()
    assert list(paper.project.search("刷新页面")) == []
    paper.project.export(paper.project.folder / "all.jsonl")
    assert paper.project.status().documents == 32


@pytest.mark.parametrize("again", [Paper.crawl, Paper.update])
def test_a_notice_that_format_1_took_for_an_article_with_duplicates_is_tried_again(tmp_path, again):
    database = sqlite3.connect(":memory:", isolation_level=None)
    database.row_factory = sqlite3.Row
    migrations.migrate(database, 1)
    site, notice = "paper.example.com", Document(BUSY, "温馨提示", url=f"{ROOT}/a/0")
    documents.put(database, site, f"{site}/a/0", notice)
    reading = "INSERT INTO readings VALUES (?, 1, ?, NULL, 0, 'd', 1, ?, NULL, ?, ?)"
    database.execute(reading, (f"{site}/a/0", site, notice.url, notice.title, BUSY))
    database.execute("INSERT INTO seeds VALUES (?, ?, 1, '{}')", (ROOT, site))
    pages = [("/", 0, "list", None), ("/a/0", 1, "document", 1)]
    for path, *rest in pages + [(f"/a/{n}", 1, "duplicate", 1) for n in range(1, 12)]:
        insert = "INSERT INTO pages (site, key, url, depth, state, document) VALUES (?, ?, ?, ?, ?, ?)"
        database.execute(insert, (site, site + path, ROOT + path, *rest))
    migrations.migrate(database)
    paper = Paper(tmp_path, database)
    again(paper)
    assert paper.texts == written(12)


SHORT_ARTICLES = {
    "captions": lambda n: (
        f"满城尽带黄金甲{'之一二三'[n % 4]}",
        "图片新闻",
        f"市民在{'东南西北'[n % 4]}湖公园观赏菊花。"
        "本次展览共展出两百多个品种，将持续到月底，每天免费向本地和外地游客开放。",
        1,
    ),
    "daily figures": lambda n: (
        f"三月{'一二三四'[n % 4]}日新冠肺炎疫情",
        "每日通报",
        f"昨天本市新增本土确诊病例{n}例，治愈出院{n + 2}例，"
        f"尚在医学观察的密切接触者{9 * n}人，均已按规定落实管控措施。",
        n,
    ),
    "cover notes": lambda n: (
        title(n),
        title(n),
        "各县区人民政府，各直属单位：现将该文件印发给你们，请结合实际认真贯彻执行。具体内容详见附件，请自行下载查阅。",
        1,
    ),
}


@pytest.mark.parametrize("kind", SHORT_ARTICLES)
def test_short_dated_articles_are_no_error_pages(paper, kind):
    short = {n: SHORT_ARTICLES[kind](n) for n in range(8, 12)}
    paper.publish(12, name=lambda n: short[n][0] if n in short else title(n))
    head = '<meta name="PubDate" content="2024-03-{:02}">'
    paper.spoil(lambda n: head.format(short[n][3]) + page(*short[n][1:3]), short)
    paper.crawl()
    assert paper.texts == written(8) | {f"/a/{n}": fields[2] for n, fields in short.items()}
    assert paper.unfinished == []


def test_a_notice_that_shows_the_day_is_known_at_two_addresses(paper):
    paper.spoil(lambda n: '<meta name="PubDate" content="2024-03-01">' + NOTICES["numbered"](n), [10, 11])
    paper.crawl()
    assert paper.texts == written(10)
