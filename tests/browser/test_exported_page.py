import csv
import json
import random
from dataclasses import asdict
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from citu import Selection, UserError, payloads
from citu.exports import snapshot
from citu.ui.searches import SearchDesk
from tests.awkward import MARKUP, MIXED, NAME, awkward
from tests.browser.pressing import search
from tests.citu.test_search import QUERIES, TEXTS, add

ASK = """async ([method, questions]) => {
    const { source } = await import("citu/export/offline-page.js");
    return Promise.all(questions.map((question) => source[method](...question).catch((error) => error.message)));
}"""


@pytest.fixture(scope="module")
def built(sample_project, tmp_path_factory):
    project = awkward(sample_project, tmp_path_factory.mktemp("awkward") / "<i>地图")
    rows = [{"id": f"plain-{id}", "text": text, "date": "2031"} for id, text in TEXTS.items()]
    add(project, rows[:-2])
    project.build()
    add(project, rows)  # the last two are not on the map
    return project


@pytest.fixture
def offline(page, built, tmp_path):
    """Export, and open the file with the network off. It may ask for nothing but itself."""
    file, requested = tmp_path / "地图 1.html", []

    def offline(selection=None):
        report = built.export(file, selection)
        page.context.set_offline(True)
        page.on("request", lambda request: requested.append(request.url))
        page.goto(file.as_uri())
        page.locator(".label span").first.wait_for()
        return report

    yield offline
    assert {url.split("?")[0] for url in requested if not url.startswith("data:")} == {file.as_uri()}


def plain(value):
    return json.loads(json.dumps(value))


def test_the_page_opens_regions_searches_and_reads_and_runs_no_text(page, built, offline):
    offline()
    expect(page.locator(".colophon")).to_contain_text("Every text is whole.")
    expect(page.locator(".bar button:visible")).to_have_count(3)  # the tools, the language and the theme
    region = built.atlas().children()[0]
    page.locator(".side a", has_text=NAME).first.click()
    entries = built.atlas().entries(region.id)
    expect(page.locator(".panel .entry .title")).to_have_text([entry.title for entry in entries])
    expect(page.locator(".panel .region button:visible")).to_have_count(0)  # nothing can be corrected here
    search(page, "ONERROR")
    page.locator(".hit").click()
    expect(page.locator(".reader .text")).to_have_text(MARKUP)
    page.reload()
    expect(page.locator(".reader h2")).to_have_text(MARKUP)
    expect(page.locator(".citu :is(img, script, a[href^=javascript])")).to_have_count(0)
    assert page.evaluate("window.ran") is None
    assert page.title().startswith("<i>地图")


def test_the_page_answers_as_python_does(page, built, offline):
    offline()
    atlas, chance = built.atlas(), random.Random(6)
    terms = [
        "研究",
        "汽车",
        "车",
        "出口",
        "臺",
        "台湾",
        "ai",
        "Ｌab",
        '"ai lab"',
        "𠮷",
        "(c++)",
        "İ",
        "5",
        "，",
    ]
    terms += ["的", "一带一路", "\ufeff", "\x1f", "\x85"]
    syntax = [*"()（）\"“”'-－*\\\u3000", *[" "] * 6]
    syntax += [" OR ", "ＯＲ", " or ", " AND ", " NOT ", "not", " -", " (", ") "]
    queries = [*QUERIES, *terms, *syntax, MIXED, "车" * 1001, "( " * 12 + "车" + " )" * 12]
    for size in range(600):
        queries.append("".join(chance.choice(chance.choice([terms, syntax])) for _ in range(size % 8 + 2)))
    region, reprinted = atlas.children()[1].id, atlas.read("reprint").document.title
    selections = [
        *({"q": query} for query in queries),
        *(
            {end: day}
            for end in ("since", "until")
            for day in ("2031", "2031-01", "2031-02-03", "2031-02-30", "31")
        ),
        {"since": "2031", "until": "2031-02"},
        {"q": reprinted},
        {"q": reprinted, "since": "2032"},
        {"source": ["odd", "reprints"]},
        {"col.category": "产业", "col.keywords": "汽车"},
        {"col.=部门": ["=1+1", "无"]},
        {"col.constructor": "O"},
        {"q": "的", "region": region},
    ]
    questions = [[urlencode(selection, doseq=True), 0] for selection in selections] + [["q=的", 30]]
    desk, hints, found = SearchDesk(), set(), set()
    for (selection, offset), answer in zip(questions, page.evaluate(ASK, ["search", questions]), strict=True):
        try:
            expected = plain(desk.search(built, {"selection": selection, "offset": offset}))
        except UserError as error:
            assert answer == error.message, selection
            hints.add(error.message.code)
            continue
        for part in ("total", "here", "counts", "hits"):
            assert answer[part] == expected[part], selection
        found.add(tuple(hit["id"] for hit in answer["hits"]))
    assert len(hints) == 6 and len(found) > 40

    ids = ["mixed", "controls", "reprint", *(dot.id for dot in atlas.dots()[:20])]
    for id, answer in zip(ids, page.evaluate(ASK, ["reading", [[id] for id in ids]]), strict=True):
        expected = plain(payloads.reading(atlas.read(id)))
        assert {part: answer[part] for part in expected} == expected
    assert page.evaluate(ASK, ["facets", [[]]]) == [plain(asdict(built.facets()))]


def test_a_page_beyond_its_bounds_says_what_it_holds(page, built, offline, monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_DOCUMENTS", 10)
    monkeypatch.setattr(snapshot, "MOST_CHARACTERS", 500)
    report = offline(Selection(sources=["sample.jsonl"]))
    assert "an even sample of 10" in report.note
    expect(page.locator(".colophon")).to_contain_text(f"sample of 10 of {report.documents} documents")
    expect(page.locator(".colophon")).to_contain_text("up to 50 characters; 10 are cut.")
    search(page, "-不存在")
    expect(page.locator(".hit")).to_have_count(10)
    page.locator(".hit").first.click()
    expect(page.locator(".reader .text")).to_contain_text("This file holds the first 50 of")


def test_the_app_downloads_what_the_filter_leaves(page, visit, built, project):
    visit(built, "?q=研究")
    page.get_by_role("button", name="Tools").click()
    page.get_by_role("button", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name=".csv").click()
    assert download.value.suggested_filename == f"{project.folder.name}.csv"
    with download.value.path().open(encoding="utf-8-sig", newline="") as stream:
        ids = [row["id"] for row in csv.DictReader(stream)]
    assert ids == [hit.id for hit in built.search(Selection("研究"))] != []
    expect(page.locator(".exporting")).to_contain_text(
        f"Exported {built.count(Selection('研究')).message()}."
    )
    search(page, "绝无此词")
    page.get_by_role("button", name=".png").click()
    expect(page.locator(".exporting")).to_contain_text("No document matches the filter.")
