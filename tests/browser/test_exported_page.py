import csv
import json
import random
from dataclasses import asdict

import pytest
from playwright.sync_api import expect

from citu import Selection, payloads
from citu.exports import snapshot
from citu.ui.searches import SearchDesk
from tests.awkward import MARKUP, MIXED, NAME, awkward
from tests.browser.pressing import search

ASK = """async ([method, questions]) => {
    const { source } = await import("citu/export/offline-page.js");
    return Promise.all(questions.map((question) => source[method](...question)));
}"""


@pytest.fixture(scope="module")
def built(sample_project, tmp_path_factory):
    return awkward(sample_project, tmp_path_factory.mktemp("awkward") / "<i>地图")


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
    expect(page.locator(".bar button:visible")).to_have_count(2)  # the language and the theme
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
    pieces = [
        "研究",
        "汽车",
        "臺",
        "台湾",
        "ai",
        "Ｌab",
        '"ai lab"',
        "𠮷",
        "(c++)",
        "İ",
        "\ufeff",
        "\x1f",
        "\x85",
        "，",
        "的",
    ]
    syntax = [" ", " ", " ", " OR ", " ＯＲ ", " or ", " -", " －", '"', "“", "”", "\u3000", "\\", "*", ""]
    queries = [*pieces, *syntax, MIXED]
    queries += [
        "".join(chance.choice(syntax) + chance.choice(pieces) for _ in range(n % 3 + 1)) for n in range(150)
    ]
    selections = [
        *map(Selection, queries),
        Selection(since="2031-02-02"),
        Selection(since="2031", until="2031-02"),
        Selection(sources=["odd", "reprints"]),
        Selection(columns={"category": "产业"}),
        Selection(columns={"=部门": ["=1+1", "无"]}),
        Selection("的", region=atlas.children()[1].id),
    ]
    answers = page.evaluate(ASK, ["search", [[selection.to_url(), 0] for selection in selections]])
    desk = SearchDesk()
    for selection, answer in zip(selections, answers, strict=True):
        expected = plain(desk.search(built, {"selection": selection.to_url(), "offset": 0}))
        for part in ("total", "here", "counts"):
            assert answer[part] == expected[part], selection
        if answer["here"] == len(answer["hits"]):
            assert {hit["id"]: hit for hit in answer["hits"]} == {hit["id"]: hit for hit in expected["hits"]}
    assert sum(0 < answer["total"] <= 30 for answer in answers) > 20

    ids = ["mixed", "controls", "reprint", *(dot.id for dot in atlas.dots()[:20])]
    for id, answer in zip(ids, page.evaluate(ASK, ["reading", [[id] for id in ids]]), strict=True):
        expected = plain(payloads.reading(atlas.read(id)))
        assert {part: answer[part] for part in expected} == expected
    facets, expected = page.evaluate(ASK, ["facets", [[]]])[0], plain(asdict(built.facets()))
    assert dict(facets["sources"]["values"]) == dict(expected["sources"]["values"])
    assert (facets["columns"], facets["last_date"]) == (expected["columns"], expected["last_date"])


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
    expect(page.locator(".exporting")).to_contain_text(f"Exported {len(ids)} documents.")
    search(page, "绝无此词")
    page.get_by_role("button", name=".png").click()
    expect(page.locator(".exporting")).to_contain_text("No document matches the filter.")
