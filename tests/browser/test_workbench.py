"""An analyst's whole job in the app, from an empty project to a file that opens offline."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.pressing import open_tool, press, search

BUILD = 120_000
QUERY, NAME = "电池", "我的领域"


def write(file, rows):
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


def upload(page, file):
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files")
    chooser.value.set_files(file)


def holding(rows):
    return [row for row in rows if re.search("[电電]池", row["title"] + row["text"])]


def expect_edits(page, banned):
    expect(page.locator(".legend", has_text=NAME)).to_have_count(1)
    expect(page.locator(".legend").get_by_text(banned, exact=True)).to_have_count(0)


def test_a_period_is_mapped_corrected_extended_and_handed_over(page, project, address, sample_file, tmp_path):
    rows = sorted(map(json.loads, sample_file.read_bytes().splitlines()), key=lambda row: row["date"])
    early, late = rows[:150], rows[150:]
    errors = []
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))

    page.goto(address)
    upload(page, write(tmp_path / "早.jsonl", early))
    expect(page.locator(".tree h2")).to_contain_text("150 documents", timeout=BUILD)
    atlas = project.atlas()
    regions = atlas.children()
    expect(page.locator(".legend")).to_have_count(len(regions))

    search(page, QUERY)
    expect(page.locator(".hits")).to_contain_text(f"{len(holding(early))} documents found")
    sheet = open_tool(page, "Timeline")
    expect(sheet).to_contain_text(f"First in {holding(early)[0]['date'][:7]}")
    press(sheet, "Regions")
    texts = {row["title"] for row in holding(early)}
    where = Counter(r.label for r in regions for entry in atlas.entries(r.id) if entry.title in texts)
    assert where.total() == len(holding(early))
    for label, count in where.items():
        line = sheet.locator("li", has=page.get_by_title(label, exact=True))
        expect(line.locator("data")).to_have_text(str(count))
    page.keyboard.press("Escape")
    press(page, "Clear the search and the filters")

    banned = regions[0].label_phrases[0]
    page.locator(".legend", has_text=regions[0].label).click()
    press(page.locator(".panel"), "Correct…")
    press(page.locator(".sheet"), f"Ban {banned}")
    expect(page.locator(".receipt")).to_contain_text(f"Ban the phrase “{banned}”")
    page.locator(".legend", has_text=project.atlas().region(regions[1].id).label).click()
    expect(page.locator(".panel h2")).to_contain_text(regions[1].label_phrases[0])
    press(page.locator(".panel"), "Correct…")
    page.locator(".sheet").get_by_label("Name").fill(NAME)
    page.keyboard.press("Enter")
    expect_edits(page, banned)

    press(page, "Add a site or files")
    expect(page.locator(".receipt")).to_be_hidden()
    upload(page, write(tmp_path / "晚.jsonl", late))
    page.get_by_role("button", name="See what is new").click(timeout=BUILD)
    expect(page.locator(".sheet")).to_contain_text(f"{len(late)} added, 0 changed, 0 removed")
    expect(page.get_by_role("list", name="Latest additions")).to_contain_text(late[-1]["date"])
    expect_edits(page, banned)
    sheet = open_tool(page, "Corrections")
    expect(sheet.locator(".edits li")).to_have_text([re.compile("^Rename the"), re.compile("^Ban the")])
    expect(sheet).not_to_contain_text("Not applied")

    with page.expect_download() as download:
        open_tool(page, "Export").get_by_role("button", name="Interactive map").click()
    download.value.save_as(file := tmp_path / "地图.html")
    page.goto("about:blank")
    page.context.set_offline(True)
    page.goto(file.as_uri())
    expect(page.locator(".tree h2")).to_contain_text(f"{len(rows)} documents")
    expect_edits(page, banned)
    search(page, QUERY)
    expect(page.locator(".hits")).to_contain_text(f"{len(holding(rows))} documents found")
    page.locator(".hit").first.click()
    expect(page.get_by_role("article")).to_contain_text(holding(rows)[-1]["date"])
    assert errors == []


def test_a_slow_search_says_so_and_a_slow_comparison_can_be_cancelled(page, visit, sample_project):
    visit(sample_project)
    held = []
    page.route(re.compile(r"/api/(search|comparison)\?"), lambda route: held.append(route))
    search(page, QUERY)
    expect(page.get_by_role("progressbar", name="Searching…")).to_be_visible()
    held.pop().continue_()
    expect(page.locator(".hits")).to_contain_text("documents found")

    with page.expect_request("**/api/comparison?*"):
        sheet = open_tool(page, "Compare two periods or values")
    with page.expect_event("requestfailed", lambda request: "/comparison" in request.url):
        press(sheet, "Cancel")
    expect(sheet).to_contain_text("Cancelled.")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.unroute_all(behavior="ignoreErrors")
    press(sheet, "Compare")
    expect(sheet).to_contain_text("Regions, by share")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_whole_bar_is_in_reach_on_a_phone(page, visit, sample_project, language):
    page.add_init_script(f"Object.defineProperty(navigator, 'languages', {{ value: ['{language}'] }})")
    page.set_viewport_size({"width": 360, "height": 720})
    visit(sample_project)
    buttons = page.locator(".bar button:visible")
    expect(buttons).to_have_count(5)
    for button in buttons.all():
        expect(button).to_be_in_viewport(ratio=1)
