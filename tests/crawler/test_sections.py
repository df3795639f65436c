"""What a crawl covers: sections, address patterns and dates."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from citu import crawling
from citu.crawling.frontiers.revisits import Revisits
from citu.crawling.frontiers.stored import StoredFrontier
from citu.store.database import connect
from crawler import CrawlSettings, Invalid, Page, Seed
from crawler.addresses.patterns import matches
from crawler.addresses.scope import Scope
from crawler.addresses.sections import is_front, lies_below
from crawler.reading.article import read_page
from tests.crawler.conftest import PROSE

HOST = "http://paper.example.com"
MENU = (
    '<div class="nav"><a href="/">首页</a> <a href="/sports/">体育</a> <a href="/about.html">关于</a></div>'
)
OUTSIDE = {"/sports/1.html", "/sports/2.html", "/hot.html", "/about.html"}


def headline(path):
    """Make words that no other address has."""
    return "本市举行" + "".join(chr(0x5200 + 7 * ord(letter)) for letter in path[-16:]) + "专题工作会议"


def rows(*items):
    pairs = (item.partition(" ")[::2] for item in items)
    cells = (f'<li><a href="{path}">{headline(path)}</a><span>{day}</span></li>' for path, day in pairs)
    return f"<ul>{''.join(cells)}</ul>"


def frame(title, body, menu=MENU):
    side = f'<div class="sidebar"><h3>热点排行</h3>{rows("/hot.html")}</div>'
    return f'<title>{title}</title>{menu}<div class="main">{body}</div>{side}'


class Portal:
    """A site that is read by the real reader into a real frontier, without a crawl's process."""

    def __init__(self, database=None):
        self.database = database
        self.pages, self.redirects, self.asked = {}, {}, []
        self.list("/", "/hot.html")
        self.list("/sports/", "/sports/1.html", "/sports/2.html")
        self.article("/about.html")

    def article(self, path, day="", more=""):
        title = headline(path)
        dateline = f"<div>发布时间：{day}</div>" if day else ""
        related = f'<div class="related">相关阅读{rows("/sports/1.html")}</div>'
        self.pages[path] = frame(
            title, f"<h1>{title}</h1>{dateline}<p>{title}。{PROSE * 3}</p>{more}{related}"
        )

    def list(self, path, *items, following=None, more="", menu=MENU):
        pager = f'<div class="page"><a href="{following}">下一页</a></div>' if following else ""
        self.pages[path] = frame("栏目", rows(*items) + pager + more, menu)
        for item in items:
            if item.split()[0] not in self.pages:
                self.article(*item.split())

    def crawl(self, *paths, **options):
        seeds, settings = [Seed.parse(HOST + path) for path in paths], CrawlSettings(**options)
        frontier = StoredFrontier(self.database)
        frontier.sow(seeds, settings)
        self._run(frontier, settings.max_pages)
        ending = "pages" if len(self.asked) == settings.max_pages else "done"
        self.database.execute("UPDATE seeds SET ended = ? WHERE ended IS NULL", (ending,))
        return self.kept()

    def update(self):
        self._run(Revisits(self.database, 100), 1000)
        self.database.execute("UPDATE updates SET finished = 'now'")
        return self.kept()

    def _run(self, frontier, budget):
        scope, self.asked = Scope([Seed.parse(HOST)]), []
        while len(self.asked) < budget and (visit := frontier.next("paper.example.com", None, ())):
            path = visit.link.url.removeprefix(HOST)
            self.asked.append(path)
            path = self.redirects.get(path, path)
            reading = read_page(self.pages[path].encode(), HOST + path)
            links = tuple(filter(None, (scope.link(*link) for link in reading.links.items())))
            page = Page(
                scope.link(HOST + path), reading.content, links, scripted_pager=reading.scripted_pager
            )
            frontier.finish(visit, page)
        frontier.conclude()

    def kept(self):
        urls = self.database.execute("SELECT url FROM documents WHERE origin = 'paper.example.com'")
        return {url.removeprefix(HOST) for (url,) in urls}

    def unfinished(self):
        return [message.code for message in crawling.unfinished(self.database)]


@pytest.fixture
def portal(tmp_path):
    with connect(tmp_path, create=True) as database:
        yield Portal(database)


def stories(name, count=3, day=""):
    return [f"/art/{name}{n}.html {day}".strip() for n in range(count)]


def paths(*lists):
    return {item.split()[0] for items in lists for item in items}


@pytest.mark.parametrize(
    ("seed", "second", "sublist", "sibling"),
    [
        ("/finance/", "/finance/index_1.html", "/finance/stock/", "/finance-old/"),
        ("/finance", "/finance?page=2", "/finance/stock", "/financial"),
        ("/finance/index.html", "/more/7.html", "/finance/stock/index.html", "/tech/index.html"),
        ("/col/col12/index.html", "/col/col12/index.html?pageNum=2", "/col/col12/a/", "/col/col123/index.html"),
        ("/xwzx/tzgg.htm", "/xwzx/tzgg/2.htm", "/xwzx/tzgg/jw.htm", "/xwzx/xyxw.htm"),
        ("/list.jsp?wbtreeid=12", "/list.jsp?a3p=2&wbtreeid=12", "/list.jsp?wbtreeid=12&y=1", "/list.jsp?wbtreeid=13"),
        ("/?cat=3", "/?cat=3&paged=2", "/?cat=3&tag=1", "/?cat=4"),
    ],
)  # fmt: skip
def test_a_section_gives_its_pages_its_sublists_and_their_articles(portal, seed, second, sublist, sibling):
    menu = f'{MENU}<div class="menu"><a href="{sublist}">股票</a> <a href="{sibling}">其他</a></div>'
    portal.list(seed, *stories("a"), following=second, menu=menu)
    portal.list(second, *stories("b"), menu=menu)
    portal.list(sublist, *stories("c"), menu=menu)
    portal.list(sibling, *stories("x"))
    wanted = paths(stories("a"), stories("b"), stories("c"))
    assert portal.crawl(seed) == wanted
    assert sorted(portal.asked) == sorted({seed, second, sublist, *wanted})
    tally = crawling.tally(portal.database)
    assert (tally.skipped, tally.waiting, portal.unfinished()) == ({"outside the section": 6}, 0, [])


@pytest.mark.parametrize("seed", ["/", "/index.html", "/cn/", "/zh-CN/index.htm", "/story.html", "/gxt/"])
def test_a_front_page_or_an_article_gives_the_site(portal, seed):
    if seed == "/story.html":
        portal.article(seed)
    else:
        portal.list(seed, *stories("a"), menu=MENU.replace('"/"', f'"{seed}"'))
    assert portal.crawl(seed) >= OUTSIDE


@pytest.mark.parametrize("options", [{"whole_site": True}, {"keywords": ["体育"]}])
def test_settings_widen_a_section(portal, options):
    portal.list("/finance/", *stories("a"))
    assert portal.crawl("/finance/", **options) == OUTSIDE | paths(stories("a"))


@pytest.mark.parametrize("is_in_page", [False, True])
def test_a_seed_means_the_section_that_it_redirects_to(portal, is_in_page):
    portal.list("/money/", *stories("a"), more='<a href="/money/stock/">股票</a>')
    portal.list("/money/stock/", *stories("b"))
    if is_in_page:
        portal.pages["/finance/"] = '<meta http-equiv="refresh" content="0;url=/money/">'
    else:
        portal.redirects["/finance/"] = "/money/"
    assert portal.crawl("/finance/") == paths(stories("a"), stories("b"))


def test_an_entry_that_redirects_to_the_front_page_does_not_lead_out(portal):
    portal.list("/finance/", *stories("a"), "/gone.html")
    portal.list("/", *stories("x"))
    portal.redirects["/gone.html"] = "/"
    assert portal.crawl("/finance/") == paths(stories("a"))


def test_the_blocks_of_a_sections_front_page_lead_to_their_lists(portal):
    blocks = ""
    for name in "abc":
        portal.list(f"/col/{name}/", *stories(name, 6))
        head = f'<div class="hd"><h2>要闻</h2><a href="/col/{name}/">更多&gt;&gt;</a></div>'
        blocks += f'<div class="box">{head}{rows(*stories(name, 4))}</div>'
    portal.pages["/col/news/"] = frame("新闻", blocks).replace("热点排行", '热点<a href="/sports/">更多</a>')
    assert portal.crawl("/col/news/") == paths(*(stories(name, 6) for name in "abc"))


def test_a_page_that_only_names_its_sublists_leads_to_them(portal):
    for name in "ab":
        portal.list(f"/col/{name}/", *stories(name))
    portal.pages["/col/news/"] = frame(
        "新闻", '<a href="/col/a/">通知</a> <a href="/col/b/">动态</a>'
    ).replace(rows("/hot.html"), "")
    assert portal.crawl("/col/news/") == paths(stories("a"), stories("b"))


def test_an_article_too_short_to_keep_gives_the_site(portal):
    portal.pages["/art/7.html"] = (
        '<title>图片新闻</title><a href="/">首页</a><h1>图片新闻</h1><p>图为今天上午的会议现场。</p>'
    )
    assert portal.crawl("/art/7.html") == OUTSIDE


def test_sections_are_crawled_together_or_in_turn_and_a_wider_crawl_gets_the_rest(portal):
    for name in "abc":
        portal.list(f"/{name}/", *stories(name))
    assert portal.crawl("/a/", "/b/") == paths(stories("a"), stories("b"))
    portal.crawl("/c/")
    assert set(portal.asked) == {"/c/", *stories("c")}
    assert portal.crawl("/a/", whole_site=True) == OUTSIDE | paths(*map(stories, "abc"))
    assert set(portal.asked) == {"/", "/sports/", *OUTSIDE}


def test_an_earlier_crawl_keeps_waiting_while_a_section_is_crawled(portal):
    portal.list("/", "/hot.html", more='<a href="/a/">财经</a>')
    portal.list("/a/", *stories("a"))
    portal.crawl("/", max_pages=1)
    assert portal.crawl("/a/") == paths(stories("a"))
    assert portal.unfinished() == ["crawl.ended_pages"]
    assert portal.crawl("/") == OUTSIDE | paths(stories("a"))
    assert portal.unfinished() == []


def test_a_crawl_does_not_try_again_what_failed_in_another_section(portal):
    portal.list("/a/", *stories("a"))
    portal.list("/b/", *stories("b"))
    portal.crawl("/a/")
    busy = "state = 'skipped', reason = 'BUSY', document = NULL"
    portal.database.execute(f"UPDATE pages SET {busy} WHERE url LIKE '%a1.html'")
    portal.crawl("/b/")
    assert (set(portal.asked), portal.unfinished()) == ({"/b/", *stories("b")}, ["crawl.blocked"])


def test_a_section_is_found_among_lists_that_a_wider_crawl_has_read(portal):
    portal.list("/a/", *stories("a"), following="/more/2.html")
    portal.list("/more/2.html", *stories("b"))
    portal.crawl("/a/", "/more/2.html", whole_site=True, max_pages=2)
    assert portal.crawl("/a/", whole_site=False) == paths(stories("a"), stories("b"))


def test_resuming_and_updating_keep_to_the_section(portal):
    portal.list("/a/", *stories("a"))
    portal.crawl("/a/", max_pages=2)
    assert portal.unfinished() == ["crawl.ended_pages"]
    assert portal.crawl("/a/") == paths(stories("a"))
    portal.list("/a/", *stories("a", 4), "/hot.html", menu=f'{MENU}<a href="/new/">新栏目</a>')
    assert portal.update() == {*stories("a", 4), "/hot.html"}
    assert portal.unfinished() == []


def test_a_notice_in_a_sections_place_does_not_widen_an_update(portal):
    portal.list("/a/", *stories("a"))
    portal.crawl("/a/")
    portal.article("/a/")
    assert portal.update() == paths(stories("a"))


def test_a_seed_that_stood_for_its_site_goes_on_doing_so(portal):
    portal.list("/a/", *stories("a"))
    portal.crawl("/a/", whole_site=True, max_pages=1)
    (line,) = crawling.plan(portal.database, [f"{HOST}/a/"], CrawlSettings())
    assert line.code == "scope.plan_site_again"
    assert portal.crawl("/a/") == OUTSIDE | paths(stories("a"))


def test_old_articles_are_neither_fetched_nor_paged_through(portal):
    pinned = "/art/pinned.html 2025-01-01"
    days = ["2024-09-01", "2024-03-01", "2024-02-29", "2023-01-01", "2022-01-01"]
    for n, day in enumerate(days):
        following = f"/a/{n + 1}.htm" if n < 4 else None
        portal.list(f"/a/{n or ''}{'.htm' * bool(n)}", pinned, *stories(n, 4, day), following=following)
    wanted = paths([pinned], stories(0, 4), stories(1, 4))
    assert portal.crawl("/a/", since="2024-03") == wanted
    assert set(portal.asked) == {"/a/", "/a/1.htm", "/a/2.htm", *wanted}
    assert (portal.update(), portal.unfinished()) == (wanted, [])
    assert portal.crawl("/a/", since="2023") == wanted | paths(stories(2, 4), stories(3, 4))
    assert len(portal.crawl("/a/")) == 21


def test_a_list_that_begins_with_the_oldest_is_paged_through(portal):
    portal.list("/a/", *(f"/art/{n}.html 2020-0{n}-01" for n in (1, 2, 3)), following="/a/2.htm")
    portal.list("/a/2.htm", *stories("b", day="2024-05-01"))
    assert portal.crawl("/a/", since="2024") == paths(stories("b"))


def test_a_sections_name_beside_an_old_entry_does_not_date_the_section(portal):
    portal.list("/old/", "/sports/ 2020-01-01", *stories("a", day="2020-01-01"))
    portal.pages["/old/"] = portal.pages["/old/"].replace(headline("/sports/"), "体育")
    portal.list("/", "/hot.html", menu=f'<a href="/old/">旧闻</a>{MENU}')
    assert portal.crawl("/", since="2024") == OUTSIDE


def test_where_lists_give_no_dates_articles_do_and_undated_ones_are_kept(portal):
    portal.article("/art/a0.html", "2023-12-31")
    portal.article("/art/a1.html", "2024-01-01")
    portal.list("/a/", *stories("a"))
    assert portal.crawl("/a/", since="2024") == {"/art/a1.html", "/art/a2.html"}
    portal.update()
    assert "/art/a0.html" not in portal.asked
    assert portal.crawl("/a/") == paths(stories("a"))


def test_patterns_choose_articles_and_lists_are_still_read(portal):
    portal.list("/", "/hot.html", more='<a href="/a/">财经</a>')
    portal.list("/a/", *stories("a"), *stories("b"))
    assert portal.crawl("/", include=["/art/a*.html"], exclude=["/sports/", "a2"]) == paths(stories("a", 2))
    assert set(portal.asked) == {"/", "/about.html", "/a/", *stories("a", 2)}
    assert portal.unfinished() == []
    assert portal.crawl("/") == OUTSIDE | paths(stories("a"), stories("b"))


@pytest.mark.parametrize(
    ("options", "advice"), [({"since": "2030"}, "too_old"), ({"include": ["/none/"]}, "excluded")]
)
def test_a_crawl_that_its_limits_leave_empty_says_so(portal, options, advice):
    portal.list("/a/", *stories("a", day="2024-01-01"))
    portal.crawl("/a/", **options)
    assert crawling.tally(portal.database).advice.code == f"crawl.advice_{advice}"


def test_a_pager_that_cannot_be_followed_is_reported_until_it_can(portal):
    portal.list("/a/", *stories("a"), following="javascript:turn()")
    portal.crawl("/a/")
    assert portal.unfinished() == ["crawl.pager_unfollowed"]
    assert crawling.tally(portal.database).unfollowed_pagers == 1
    portal.list("/a/", *stories("a"))
    portal.update()
    assert portal.unfinished() == []


@pytest.mark.parametrize(
    ("pattern", "is_match"),
    [
        ("/Art/2024/", True),
        ("art/*/通知", True),
        ("https://www.news.example.com/art/", True),
        ("*.html?id=7", True),
        ("news", False),
        ("/art/2023/", False),
        (".*", True),
        ("[a-z]", False),
    ],
)
def test_a_pattern_is_a_piece_of_the_address(pattern, is_match):
    assert matches("http://news.example.com/art/2024/%E9%80%9A%E7%9F%A5.html?id=7", [pattern]) is is_match


@pytest.mark.parametrize("path", ["/news/", "/list.html", "/index.php?c=5", "/cn/news/", "/main/tzgg.htm"])
def test_other_addresses_are_no_front_page_and_do_not_hold_the_site(path):
    assert not is_front(f"a.cn{path}")
    assert not lies_below("a.cn/sports/1.html", f"a.cn{path}")


def test_since_is_read_as_people_write_it():
    given = ["2024", "2024-3", "2024/3/5", "2024年3月5日"]
    assert [CrawlSettings(since=day).since[4:] for day in given] == ["-01-01", "-03-01", "-03-05", "-03-05"]
    for wrong in ("2024-13", "yesterday", "24"):
        with pytest.raises(Invalid):
            CrawlSettings(since=wrong)


def test_the_command_says_what_it_crawls_and_keeps_to_it(site, project):
    portal = Portal()
    portal.list("/a/", *stories("a", day="2024-05-01"), *stories("b", day="2020-05-01"))
    site.pages = portal.pages
    result = project.run("crawl", f"{site.url}a/", "--since", "2024", "--exclude", "a2.html")
    assert result.returncode == 0, result.stderr
    assert f"Will crawl the section {site.url}a/" in result.stdout
    assert "before 2024-01-01" in result.stdout
    assert set(site.paths) == {"/robots.txt", "/a/", *stories("a", 2)}


def test_a_crawl_stored_in_format_1_keeps_its_whole_site(tmp_path):
    with closing(sqlite3.connect(tmp_path / "citu.sqlite", isolation_level=None)) as old:
        old.executescript((Path(__file__).parents[1] / "stored" / "format-1.sql").read_text(encoding="utf-8"))
        old.execute("INSERT INTO seeds VALUES (?, 'paper.example.com', 9, '{}')", (f"{HOST}/a/",))
        old.execute(
            "INSERT INTO pages (site, key, url, depth, state) VALUES (?1, ?1 || '/a/', ?2, 0, 'list')",
            ("paper.example.com", f"{HOST}/a/"),
        )
    with connect(tmp_path) as database:
        portal = Portal(database)
        portal.list("/a/", *stories("a"))
        assert portal.update() >= OUTSIDE
        portal.list("/sports/", "/sports/3.html")
        portal.crawl("/a/")
        assert portal.update() >= {"/sports/3.html"}
