"""What a site's bad days do to its articles. Real pages go through the real reader into a real project."""

import json
import sqlite3
from itertools import count

import pytest

from citu import Project, crawling, sample
from citu.crawling import updating
from citu.crawling.frontiers.revisits import Revisits
from citu.crawling.frontiers.stored import StoredFrontier
from citu.model.document import Document
from citu.store import documents, migrations
from citu.store.database import connect
from crawler import CrawlSettings, NoArticle, Page, Reason, Seed
from crawler.addresses.scope import Scope
from crawler.reading.article import read_page

ROOT = "http://paper.example.com"
TOPICS = (
    *("公交线路", "春耕生产", "小学招生", "夜间门诊", "老旧小区改造", "河道治理", "图书馆开放"),
    *("消防演练", "养老食堂", "招商引资", "垃圾分类", "社保缴费", "冬季供暖"),
)
BUSY = (
    "很抱歉，当前访问人数较多，服务器繁忙，暂时无法处理您的请求，请稍后刷新页面重试。如问题持续"
    "存在，请联系网站管理员，感谢您的理解与支持。"
)
WITHDRAWN = (
    "该内容已被发布者删除。此内容因违规无法查看，接相关投诉，此内容违反相关管理规定，具体情况可"
    "查看平台的运营规范与详细说明。"
)
FIREWALL = (
    "您的请求带有不合法参数，已被网站管理员设置拦截！可能原因：您提交的内容包含危险的攻击请求。"
    "如何解决：检查提交内容；如网站托管，请联系空间提供商；普通网站访客，请联系网站管理员。"
)
PAYWALL = "本文为付费内容，订阅会员后可继续阅读剩余部分。"
FOOTER = "河西在线每天清晨更新，欢迎读者拨打热线提供身边的新闻线索。"
REQUESTS = count(1000)


def title(n):
    return f"全市{TOPICS[n]}工作全面启动"


def lines(n):
    return [
        f"记者从有关部门获悉，今年全市{TOPICS[n]}工作已经全面启动，"
        f"共安排专项资金{(n + 3) * 70}万元，覆盖{n + 4}个街道和乡镇。",
        f"据介绍，{TOPICS[n]}是今年的民生实事之一，各区将按月公布{TOPICS[n]}进展，接受群众监督。",
        f"下一步，有关部门将总结{TOPICS[n]}试点经验，完善长效机制，力争年底前完成{TOPICS[n]}全部任务。",
    ]


def page(title, *lines, after=""):
    return f"<title>{title}</title><h1>{title}</h1><div>{''.join(f'<p>{line}</p>' for line in lines)}</div>{after}"


def front(numbers, name=title):
    return "<title>新闻</title><ul>" + "".join(f'<li><a href="/a/{n}">{name(n)}</a></li>' for n in numbers)


def rewritten(n):
    return page(
        title(n),
        *lines(n)[:2],
        f"另据了解，各街道和乡镇的{TOPICS[n]}专项资金已经拨付到位，群众可以到社区服务中心查询明细。",
    )


MENU = "".join(f'<a href="/c/{n}">栏目</a><a href="/">频道{"甲乙丙丁戊"[n]}</a>' for n in range(5))
NOTICES = {
    "busy": lambda n: page("温馨提示", BUSY),
    "long": lambda n: page("网站防火墙", FIREWALL * 2, BUSY * 2, WITHDRAWN),
    "numbered": lambda n: page(
        "网站防火墙", FIREWALL, f"请求编号：{next(REQUESTS)}ab，地址 /a/{n}，请记下。"
    ),
    "short": lambda n: page("系统维护中", "请稍后再来。"),
    "with a menu": lambda n: page("系统维护中", "请稍后再来。", after=MENU),
    "redirected": lambda n: ("/notice", page("温馨提示", BUSY)),
}
UNDER_THE_TITLE = {
    "withdrawn": lambda n: page(title(n), WITHDRAWN),
    "blocked": lambda n: page(title(n), FIREWALL, f"请求编号：{next(REQUESTS)}。"),
    "teaser": lambda n: page(title(n), lines(n)[0], PAYWALL),
    "bare teaser": lambda n: page(title(n), lines(n)[0]),
    "long teaser": lambda n: page(title(n), *lines(n)[:2], PAYWALL),
}
OUTAGES = {
    "not found": lambda n: None,
    "to the front": lambda n: ("/", front(range(12))),
    "to an article": lambda n: ("/a/0", page(title(0), *lines(0))),
    "one article": lambda n: page(title(0), *lines(0)),
    "shuffled": lambda n: page(title(n + 1), f"{TOPICS[n + 1]}：{FIREWALL}"),
}


class Paper:
    """A site of articles, and a project that reads it. A page is HTML, a (path, HTML) redirect or None."""

    def __init__(self, folder, database):
        self.project, self.database = Project(folder), database
        self.publish(12)

    def publish(self, articles, *footer, name=title):
        self.pages = {f"/a/{n}": page(title(n), *lines(n), *footer) for n in range(articles)}
        self.pages["/"] = front(range(articles), name)

    def spoil(self, notice, numbers):
        self.pages |= {f"/a/{n}": notice(n) for n in numbers}

    def crawl(self, *paths, visits=99, **settings):
        frontier = StoredFrontier(self.database)
        frontier.sow([Seed.parse(ROOT + path) for path in paths or ["/"]], CrawlSettings(**settings))
        self._run(frontier, visits, settings.get("depth"))

    def update(self, visits=99, accept=False):
        if accept:
            self.database.execute("UPDATE seeds SET accepting = 1")
        is_whole = self._run(Revisits(self.database, 99), visits, None)
        report = updating.report(self.database)
        if is_whole:
            updating.close(self.database)
        return report

    def _run(self, frontier, visits, depth):
        scope = Scope([Seed.parse(ROOT)])
        for _ in range(visits):
            if not (visit := frontier.next("paper.example.com", depth, ())):
                frontier.conclude()
                return True
            path = visit.link.url.removeprefix(ROOT)
            answer = self.pages.get(path)
            path, html = answer if isinstance(answer, tuple) else (path, answer)
            content, links = (
                read_page(html.encode(), ROOT + path)[:2] if html else (NoArticle(Reason.NOT_FOUND), {})
            )
            frontier.finish(
                visit, Page(scope.link(ROOT + path), content, tuple(map(scope.link, links, links.values())))
            )
        return False

    @property
    def documents(self):
        return {d.url.removeprefix(ROOT): d for _, d in documents.read_all(self.database)}

    @property
    def texts(self):
        return {path: document.text for path, document in self.documents.items() if not document.vanished}

    @property
    def unfinished(self):
        return [message.code.removeprefix("crawl.") for message in crawling.unfinished(self.database)]

    @property
    def versions(self):
        return [text for (text,) in self.database.execute("SELECT text FROM versions")]


def written(articles):
    return {f"/a/{n}": "\n".join(lines(n)) for n in range(articles)}


def news(report):
    return len(report.added), len(report.changed), len(report.vanished), report.unchecked


@pytest.fixture
def paper(tmp_path):
    with connect(tmp_path, create=True) as database:
        yield Paper(tmp_path, database)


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
