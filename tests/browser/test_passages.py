"""A map of passages in the app and in the exported page."""

import json
from urllib.parse import urlencode

from playwright.sync_api import expect

from citu import Selection
from citu.ui.searches import SearchDesk
from tests.browser.pressing import open_tool, press, search
from tests.browser.test_exported_page import ASK
from tests.citu.test_passages import reports  # noqa: F401 - a fixture


def opens_at_its_passage(page, built):
    """Open a hit that lies deep in a text which has a character of two UTF-16 units before it."""
    hits = built.results(Selection("医院")).hits
    place, hit = next((place, hit) for place, hit in enumerate(hits) if hit.stretch[0] > 3000)
    search(page, "医院")
    expect(page.locator(".hits").get_by_role("status")).to_have_text(
        f"{len(hits)} passages of 8 documents found"
    )
    page.locator(".hit").nth(place).click()
    text = built.mapped().read(hit.id).document.text
    expect(page.locator(".stretch")).to_have_text(text[slice(*hit.stretch)].removeprefix("## ").split("\n"))
    expect(page.locator(".stretch").first).to_be_in_viewport()
    expect(page.locator(".reader .text p")).to_have_count(len(text.split("\n")))
    return hit


def test_the_reader_opens_at_a_passage_which_can_be_excluded_alone(page, visit, project, reports):  # noqa: F811
    visit(reports)
    expect(page.locator(".tree h2")).to_contain_text("192 passages in")
    hit = opens_at_its_passage(page, reports)
    expect(page.locator(".reader").get_by_role("button", name="Correct…")).to_be_in_viewport()
    press(page.locator(".reader"), "Correct…")
    press(page, "Exclude this passage")
    expect(page.locator(".tree h2")).to_contain_text("191 passages in")
    assert project.mapped().read(hit.place).excluded

    sheet = open_tool(page, "Map settings")
    sheet.get_by_label("Each dot is").select_option("document")
    press(sheet, "Save and build the map")
    expect(page.locator(".tree h2")).to_contain_text("8 documents in", timeout=60_000)


def test_the_exported_page_searches_and_reads_passages_as_the_app_does(page, reports, tmp_path):  # noqa: F811
    reports.export(file := tmp_path / "map.html")
    page.goto(file.as_uri())
    opens_at_its_passage(page, reports)
    region = reports.mapped().children()[0].id
    for asked in ({"q": "医院 -医保"}, {"q": "年度总结"}, {"q": "-的"}, {"col.单位": "甲", "region": region}):
        (offline,) = page.evaluate(ASK, ["search", [[urlencode(asked), 0]]])
        served = json.loads(
            json.dumps(SearchDesk().search(reports, {"selection": urlencode(asked), "offset": 0}))
        )
        for part in ("hits", "total", "here", "counts"):
            assert offline[part] == served[part], (asked, part)
