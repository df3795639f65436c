"""The timeline, comparing, and what is new."""

import re

from playwright.sync_api import expect

from tests.browser.pressing import open_tool
from tests.citu.test_trends import PHRASE, rows, write


def test_an_update_is_announced_and_its_phrase_followed_through_time(page, project, visit, tmp_path):
    transit = [row for row in rows() if row["id"].startswith("transit")]
    project.add([write(tmp_path / "paper.jsonl", [row for row in rows() if row not in transit])])
    project.build()
    visit(project)
    sheet = open_tool(page, "What is new")
    expect(sheet).to_contain_text("no earlier map")
    page.keyboard.press("Escape")

    project.add([write(tmp_path / "transit.jsonl", transit)])
    project.build()
    page.get_by_role("button", name="See what is new").click()
    expect(sheet).to_contain_text("26 added, 0 changed, 0 removed")
    expect(page.get_by_text("came onto the map")).to_have_count(0)

    sheet = open_tool(page, "Compare two periods or values")
    sheet.get_by_label("Baseline: from").select_option("2023")
    sheet.get_by_label("Compared: from").select_option("2024")
    late = sum((row["date"] or "") > "2024" for row in rows())
    expect(sheet).to_contain_text(f"2024: {late} documents")
    rising = sheet.get_by_role("list", name="New and rising phrases")
    expect(rising.get_by_role("listitem").filter(has_text=PHRASE)).to_contain_text("New0.0% → ")
    sheet.get_by_label("Compare", exact=True).select_option("source")
    expect(sheet).to_contain_text("transit.jsonl: 26 documents")
    rising = sheet.get_by_role("list", name="Typical of transit.jsonl")
    expect(rising.get_by_role("listitem").filter(has_text=PHRASE)).to_contain_text("0.0% : 100.0%")
    for item in rising.get_by_role("listitem").all_inner_texts():
        before, after = map(float, re.findall(r"([\d.]+)%", item)[-2:])
        assert before < after
    rising.get_by_role("link", name=PHRASE, exact=True).click()

    sheet = open_tool(page, "Timeline")
    expect(sheet).to_contain_text("First in 2024-03")
    sheet.locator(".band").filter(has_text="2024-04: ").click()
    april = sum(row["date"].startswith("2024-04") for row in transit)
    expect(page.locator(".hits")).to_contain_text(f"{april} documents found")
    expect(sheet.locator(".scope")).to_contain_text("26 documents")


def test_compare_honours_a_date_filter_when_told_to(page, visit, sample_project):
    dates = [hit.date for hit in sample_project.search("")]
    early, late = sorted({date[:4] for date in dates})[-2:]
    visit(sample_project, f"?since={early}-11&until={late}-02")
    sheet = open_tool(page, "Compare two periods or values")
    sheet.get_by_label("Baseline: from").select_option(early)
    sheet.get_by_label("Compared: from").select_option(late)

    def expect_totals(*spans):
        before, after = (sum(first <= date[:7] <= last for date in dates) for first, last in spans)
        expect(sheet).to_contain_text(f"{early}: {before} documents. {late}: {after} documents.")

    expect_totals((early, f"{early}-12"), (late, f"{late}-12"))
    sheet.get_by_label("Only within").check()
    expect_totals((f"{early}-11", f"{early}-12"), (late, f"{late}-02"))
    sheet.get_by_label("Compared: from").select_option(f"{late}-03")
    expect(sheet).to_contain_text("One side has no documents")
