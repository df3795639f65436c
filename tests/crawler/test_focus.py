"""Focused crawls of sites whose pages are about football or about cooking."""

from collections import Counter
from random import Random

import pytest

from citu.crawling.frontiers.topic import Topic
from crawler import CrawlSettings
from crawler.focus.fitness import Focus
from crawler.focus.genetic import BROOD, MEMBERS, breed, select

FOOTBALL = (
    "足球联赛昨晚开幕，主队前锋两次攻破球门。主教练说，本届足球联赛的对手很强，守门员和前锋都要加紧训练。"
)
COOKING = "红烧排骨是一道家常菜，先把排骨焯水，再加酱油和冰糖。厨师说，红烧排骨要用小火慢炖，出锅之前才放盐。"


def page(title, text, links=()):
    anchors = "".join(f'<li><a href="{link}">{anchor}</a></li>' for link, anchor in dict(links).items())
    return f"<title>{title}</title><h1>{title}</h1><p>{title}：{text}</p><nav><ul>{anchors}</ul></nav>"


def leaves(site, name, text, anchor, count=20):
    site.pages |= {f"/{name}{n}": page(f"第{n}篇", text) for n in range(count)}
    return {f"/{name}{n}": anchor for n in range(count)}


def fetched(site):
    return Counter(path.strip("/0123456789") for path in site.paths if path not in ("/", "/robots.txt"))


@pytest.fixture
def mixed(site):
    """A seed on football, whose links on cooking come first."""
    links = leaves(site, "dish", COOKING, "红烧排骨的做法") | leaves(site, "match", FOOTBALL, "足球联赛战报")
    site.pages["/"] = page("联赛开幕", FOOTBALL, links)
    return site


def test_pages_like_the_seed_come_first_and_a_second_run_goes_on(mixed, project):
    project.crawl(mixed.url, strategy="best-first", max_pages=11)
    assert fetched(mixed) == {"match": 10}
    project.crawl(mixed.url, strategy="best-first", max_pages=12)
    assert fetched(mixed) == {"match": 20, "dish": 2}
    assert mixed.paths.count("/") == 1


def test_keywords_alone_focus_a_crawl_that_began_breadth_first(site, project):
    links = leaves(site, "match", FOOTBALL, "足球联赛战报") | leaves(site, "dish", COOKING, "红烧排骨的做法")
    numbered = enumerate(links.items(), ord("一"))  # a list's headlines differ
    site.pages["/"] = "".join(f'<p><a href="{link}">{words}{chr(n)}</a></p>' for n, (link, words) in numbered)
    project.crawl(site.url, max_pages=1)
    assert project.run("crawl", site.url, "--keywords", "排骨", "冰糖", "--max-pages", "6").returncode == 0
    assert fetched(site) == {"dish": 5}
    project.crawl(site.url, keywords=("聯賽",), max_pages=5)
    assert fetched(site) == {"dish": 5, "match": 5}


def test_where_anchors_say_nothing_the_links_of_fitter_pages_come_first(site, project):
    site.pages["/a"] = page("菜谱", COOKING, leaves(site, "dish", COOKING, "更多", 30))
    site.pages["/b"] = page("战报", FOOTBALL, leaves(site, "match", FOOTBALL, "更多", 30))
    site.pages["/"] = page("联赛开幕", FOOTBALL, {"/a": "更多", "/b": "更多"})
    project.crawl(site.url, strategy="best-first", max_pages=3)
    project.crawl(site.url, strategy="best-first", max_pages=10)
    assert fetched(site) == {"a": 1, "b": 1, "match": 10}


@pytest.mark.parametrize(("robots", "path"), [("", "/sitemap.xml"), ("Sitemap: {}all.xml", "/all.xml")])
def test_mutation_reaches_pages_that_only_a_sitemap_lists(site, project, robots, path):
    listed = "".join(
        f"<url><loc>{site.url}{n[1:]}</loc></url>" for n in leaves(site, "match", FOOTBALL, "", 5)
    )
    site.pages["/robots.txt"] = robots.format(site.url)
    site.pages[path] = (200, {"Content-Type": "application/xml"}, f"<urlset>{listed}</urlset>")
    site.pages["/"] = page("联赛开幕", FOOTBALL)
    assert project.crawl(site.url, strategy="genetic").documents == 6


def test_leaving_the_sites_follows_the_topic_but_not_into_private_addresses(
    site, new_site, project, monkeypatch
):
    proxy, private = new_site(), new_site()  # every other site is this proxy, so no name is looked up
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url)
    matches = [f"http://sport{n}.test/" for n in range(3)]
    proxy.pages = {url: page(url, FOOTBALL) for url in matches}
    proxy.pages["http://moved.test/"] = (302, {"Location": private.url}, "")
    links = dict.fromkeys([private.url, "http://moved.test/", *matches], "足球联赛战报")
    site.pages["/"] = page("联赛开幕", FOOTBALL, leaves(site, "dish", COOKING, "红烧排骨的做法") | links)

    tally = project.crawl(site.url, leave_sites=True, max_pages=5, delay=0)
    assert {document.url for document in project.documents()} >= {site.url, *matches}
    assert tally.skipped == {"at a private address": 2}
    assert fetched(site).total() == 0
    assert not private.requests
    assert not any(str(private.port) in path for path in proxy.paths)
    assert "http://sport0.test/robots.txt" in proxy.paths


def test_a_focused_crawl_stays_on_its_sites_unless_told(site, new_site, project):
    site.pages["/"] = page("联赛开幕", FOOTBALL, {new_site().url: "足球联赛战报"})
    tally = project.crawl(site.url, strategy="best-first")
    assert (tally.documents, tally.waiting, tally.skipped) == (1, 0, {})


def test_the_time_budget_ends_a_crawl_whose_pages_still_wait(mixed, project):
    mixed.pages |= {path: mixed.hang for path in mixed.pages if path != "/"}
    project.crawl(mixed.url, max_pages=1)  # which a slow computer would not read within the budget
    tally = project.crawl(mixed.url, max_minutes=0.02, timeout=60)
    assert (tally.documents, tally.waiting, tally.skipped) == (1, 40, {})
    assert project.unfinished() == ["crawl.ended_minutes"]
    assert "Traceback" not in (project.folder / "citu-crawl.log").read_text("utf-8")


@pytest.mark.parametrize(
    "settings",
    [
        {"strategy": "deep"},
        {"strategy": "breadth", "keywords": ("足球",)},
        {"strategy": "breadth", "leave_sites": True},
        {"keywords": ("，",)},
        {"max_minutes": 0},
        {"mutation": 1.5},
        {"crossover": float("nan")},
    ],
)
def test_impossible_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"\.$"):
        CrawlSettings(**settings)


def test_a_keyword_matches_in_either_script_but_not_inside_a_latin_word():
    topic = Topic(["人工智能，AI"])
    assert topic.similarity("人工智慧與人工智能") > 0
    assert topic.similarity("ＡＩ芯片") > 0
    assert topic.similarity("Taiwan 的天气") == topic.similarity("") == 0


class Constant:
    def learn(self, seeds, read):
        pass

    def similarity(self, text):
        return 0.2


def test_fitness_is_the_mean_of_link_and_phrase_similarity_with_menus_left_out():
    menu = {90, 91}
    focus = Focus(Constant(), [], {0: {1, 2, 3} | menu})
    assert [focus.fitness(number, "", menu) for number in (4, 5)] == [0.1, 0.1]
    assert focus.fitness(6, "", {2, 3, 7} | menu) == pytest.approx((2 / 4 + 0.2) / 2)


def test_each_fit_page_that_links_to_one_adds_to_its_promise_unless_most_pages_do():
    focus, promises = Focus(Constant(), [], {}), {}
    for page, links in enumerate([{90, 1}, {90}, {90}, {90}]):
        fitness = focus.fitness(100 + page, "", links)
        promises |= {link: focus.promise(fitness, "", link) for link in links}
    assert promises[90] == pytest.approx(promises[1]) == pytest.approx(0.3 / 1.3)
    for page in range(3):
        promise = focus.promise(focus.fitness(200 + page, "", {3}), "", 3)
    assert promise == pytest.approx(0.5 / 1.5)


def test_the_topic_learns_the_words_of_the_pages_that_fit_and_of_no_others():
    topic = Topic(["联赛"])
    assert topic.similarity("守门员扑出点球") == 0
    topic.learn([], [FOOTBALL, COOKING, f"{COOKING}好吃。", f"{COOKING}不腻。"])
    assert topic.similarity("守门员扑出点球") > 0 == topic.similarity("红烧排骨")


class Pair:
    """Two members, which share the links 10 to 19. Strangers are numbered from 1,000."""

    def fittest(self, count):
        return {0: 0.5, 1: 0.5}

    def offspring(self, page):
        return [*range(100 + 100 * page, 120 + 100 * page), *range(10, 20)]

    def stranger(self, random):
        return random.randrange(1000, 10**9)


@pytest.mark.parametrize(
    ("crossover", "mutation", "crossed", "mutants"),
    [(0, 0, 0, 0), (1, 0, 1, 0), (0, 1, 0, 1), (0.5, 0.5, 0.25, 0.5)],
)
def test_the_operators_work_at_their_rates(crossover, mutation, crossed, mutants):
    settings, random = CrawlSettings(crossover=crossover, mutation=mutation), Random(0)
    pages = [page for _ in range(200) for page in breed(Pair(), settings, random)]
    assert len(pages) == 200 * BROOD
    assert sum(page < 20 for page in pages) / len(pages) == pytest.approx(crossed, abs=0.04)
    assert sum(page >= 1000 for page in pages) / len(pages) == pytest.approx(mutants, abs=0.04)


def test_selection_draws_in_proportion_to_fitness():
    random = Random(0)
    firsts = Counter(select({0: 0.3, 1: 0.1, 2: 0}, random)[0] for _ in range(2000))
    assert firsts[0] / 2000 == pytest.approx(0.75, abs=0.03)
    assert len(set(select(dict.fromkeys(range(99), 0.1), random))) == MEMBERS
