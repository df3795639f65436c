"""Columns, mentions and phrases in the app and in the exported page."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from citu import Project
from tests.citu.test_views import NOTE, ROWS, having

BOXES = "all => all.map(node => { const { x, y, width, height } = node.getBBox(); return [x, y, width, height]; })"


@pytest.fixture(scope="module")
def papers(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("papers"))
    project.upload("papers.jsonl", "\n".join(json.dumps(row | {"names": None}) for row in ROWS).encode())
    project.build()
    return project


def open_tool(page, name):
    page.get_by_role("button", name="Tools").click()
    page.locator(".tool-menu").get_by_role("button", name=name, exact=True).click()


def search(page, query):
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("is_offline", [False, True])
def test_a_documents_and_a_regions_values_lead_to_their_documents(page, visit, papers, tmp_path, is_offline):
    if is_offline:
        papers.export(tmp_path / "page.html")
        page.goto(f"{(tmp_path / 'page.html').as_uri()}?doc=a0")
    else:
        visit(papers, "?doc=a0")
    values, status = page.locator(".reader .values"), page.locator(".hits").get_by_role("status")
    expect(values.locator("dd").first.locator("a")).to_have_text(ROWS[0]["names"])
    expect(values).to_contain_text(NOTE)
    values.get_by_role("link", name="甄一", exact=True).click()
    expect(status).to_have_text(f"{len(having('甄一'))} documents found")
    page.get_by_role("button", name="Clear the search").click()
    search(page, "欧阳四")
    expect(status).to_have_text(f"{len(having('欧阳四'))} documents found")
    expect(page.locator(".hit mark").first).to_have_text("欧阳四")
    page.get_by_role("button", name="Clear the search").click()
    page.locator(".tree li a").first.click()
    leader = page.locator(".leading a").first
    count = leader.locator("small").inner_text()
    leader.click()
    expect(status).to_contain_text(f"{count} documents here")


def test_a_mention_opens_its_text_at_that_place(page, visit, papers):
    visit(papers)
    search(page, "电池")
    page.get_by_label("Every mention").check()
    total = sum(len(re.findall("[电電]池", row["title"] + row["text"])) for row in ROWS)
    expect(page.locator(".mention")).to_have_count(total)
    expect(page.locator(".mention-count")).to_contain_text(f"{total} mentions")
    mention = page.locator(".mention[data-id*='#']").last
    after = mention.locator("> span").last.text_content()
    mention.click()
    stretch = page.locator(".reader .stretch")
    expect(stretch).to_have_text(re.compile("^[电電]池$"))
    assert stretch.evaluate("node => node.nextSibling.textContent")[0] == after[0]


def test_the_dots_are_coloured_with_a_legend_that_filters(page, visit, papers):
    visit(papers)
    picture = lambda: page.locator("canvas").first.evaluate("canvas => canvas.toDataURL()")  # noqa: E731
    open_tool(page, "Colour the dots")
    legend = page.locator(".colouring li span:not(:has(i))")
    expect(legend).to_have_text(["2015", "2016", "2017", "2018", "2019", "No date"])
    page.locator(".map[aria-busy=false]").wait_for()
    by_date = picture()
    page.locator(".colouring select").select_option(label="作者")
    expect(legend.first).to_have_text("甄一")
    page.locator(".map[aria-busy=false]").wait_for()
    assert picture() != by_date
    page.locator(".colouring").get_by_role("button", name="贾二").click()
    expect(page.locator(".hits").get_by_role("status")).to_have_text(f"{len(having('贾二'))} documents found")
    search(page, "绝无此词")
    expect(page.locator(".colouring")).to_contain_text("Nothing on the map matches")


def test_phrases_are_listed_drawn_apart_and_searched(page, visit, papers):
    visit(papers)
    first, second, *_ = papers.views.phrases().phrases
    open_tool(page, "Phrases")
    status = page.locator(".hits").get_by_role("status")
    for place, entry in enumerate([first, second]):
        page.locator(".ranking a").nth(place).click()
        expect(status).to_have_text(f"{entry.count} documents found")
        expect(page.get_by_role("searchbox")).to_have_value(entry.phrase)
    for view, count in [("Cloud", 100), ("Network", 50)]:
        page.get_by_role("button", name=view, exact=True).click()
        words = page.locator(f"svg[aria-label={view}] text")
        expect(words).to_have_count(count)
        for (x, y, width, height), (x2, y2, width2, height2) in combinations(words.evaluate_all(BOXES), 2):
            # A font's box is about a third higher than its characters.
            is_level = abs(y + height / 2 - y2 - height2 / 2) < (height + height2) / 3
            assert not (is_level and x < x2 + width2 and x2 < x + width)
    with page.expect_download() as download:
        page.get_by_role("button", name="Pajek").click()
    assert f'1 "{first.phrase}"' in download.value.path().read_text(encoding="utf-8")
    search(page, "绝无此词")
    expect(page.locator(".phrase-views")).to_contain_text("Nothing matches")
