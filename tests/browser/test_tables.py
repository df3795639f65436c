"""The table, the user's themes, the timeline's lines, and saving one of them alone."""

from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from citu import Selection
from tests.browser.pressing import open_tool, press
from tests.citu.test_counting_tables import BURST, ROWS, THEME, THEMED, build

HOSTILE = '=<b>&"'


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("tables"))


def saved(page, sheet, kind):
    with page.expect_download() as download:
        press(sheet, f"Save as {kind}")
    return download.value.path()


def found(page):
    return page.locator(".hits").get_by_role("status")


def test_a_cell_lists_its_documents_while_the_table_stays_and_two_columns_are_compared(page, visit, built):
    visit(built)
    sheet = open_tool(page, "Table")
    expect(sheet.locator("thead")).to_have_text("RegionsAll201820192020202120222023")
    sheet.get_by_label("Rows").select_option("themes")
    for by, cell, count in (
        ("year", 1, sum(row["date"] < "2019" for row in THEMED)),
        ("columns.作者", 3, sum("王五" in row["作者"] for row in THEMED)),
        ("week", 0, len(THEMED)),
    ):
        sheet.get_by_label("Columns").select_option(by)
        button = sheet.locator("tbody td").nth(cell).get_by_role("button")
        expect(button).to_have_text(str(count))
        button.click()
        expect(found(page)).to_contain_text(f"{count} documents found")
        expect(sheet.locator("tfoot td").first).to_have_text(str(len(ROWS)))
    week = sheet.locator("tfoot td").last.get_by_role("button")
    week.click()
    expect(found(page)).to_contain_text(f"{week.inner_text()} document")

    sheet.locator("tbody td").first.get_by_role("button").click()
    sheet.get_by_role("link", name=THEME).click()
    expect(sheet.locator("tfoot td").first).to_have_text(str(len(THEMED)))
    press(page, "Clear the search and the filters")

    sheet.get_by_label("Rows").select_option("regions")
    sheet.get_by_label("Columns").select_option("columns.评价")
    expect(sheet.locator("tbody td.higher").last).to_be_visible()
    press(sheet, "Compare two columns")
    sheet = page.get_by_role("region", name="Compare two periods or values")
    expect(sheet).to_contain_text("好评: 181 documents. 差评: 26 documents.")
    expect(sheet.get_by_role("list", name="Typical of 差评")).to_contain_text("海鸥队")


def test_a_theme_is_made_extended_lit_and_deleted(page, visit, project, built):
    visit(built)
    sheet = open_tool(page, "My themes")
    press(sheet, "New theme")
    sheet.get_by_label("Name").fill(HOSTILE)
    sheet.get_by_label("Search").fill("球队")
    sheet.locator(".offers button").first.click()
    press(sheet, "Save")
    expect(page.locator(".chips")).to_have_text(f"Theme: {HOSTILE}")
    query = project.themes.queries()[HOSTILE]
    assert query.startswith("球队 OR ")
    expect(found(page)).to_contain_text(f"{project.count(Selection(query)).documents} documents")
    expect(page.locator(".label[data-hits]").first).to_be_attached()
    sheet.get_by_role("link", name="In no theme").click()
    expect(found(page)).to_contain_text(f"{project.count(Selection(unthemed=True)).documents} documents")
    press(sheet, f"Edit {HOSTILE}")
    press(sheet, "Delete")
    expect(found(page)).to_contain_text(f"{len(ROWS) - len(THEMED)} documents")
    press(sheet, "Undo")
    expect(sheet.get_by_role("link", name=HOSTILE)).to_be_visible()


def test_a_list_of_words_makes_a_theme_which_narrows_nothing_unasked(page, visit, project, built):
    visit(built)
    sheet = open_tool(page, "My themes")
    press(sheet, "New theme")
    sheet.get_by_label("Name").fill("球")
    sheet.get_by_label("Search").fill("球队、 比赛，教练")
    press(sheet, "Save")
    expect(page.locator(".chips")).to_have_text("Theme: 球")
    assert project.themes.queries()["球"] == "球队 OR 比赛 OR 教练"
    expect(open_tool(page, "Export")).to_contain_text("whole map")
    open_tool(page, "My themes").locator("ol").get_by_role("link", name="球").click()
    expect(open_tool(page, "Export")).to_contain_text("Only the documents that match Theme: ")


def test_a_chart_is_saved_alone_in_daylight_with_its_legend_and_figures(page, visit, project, built):
    page.emulate_media(color_scheme="dark")
    visit(built)
    project.themes.add(HOSTILE, BURST)
    sheet = open_tool(page, "Timeline")
    press(sheet, "Bursting phrases")
    expect(sheet.locator(".chart")).to_contain_text(BURST)
    press(sheet, "My themes")
    expect(sheet.locator(".curve")).to_have_count(2)
    picture = ElementTree.parse(saved(page, sheet, "SVG")).getroot()
    assert {"My themes, by year", THEME, HOSTILE, "2021"} <= {node.text for node in picture.iter()}
    assert not any("class" in node.attrib or "var(" in str(node.attrib) for node in picture.iter())
    with saved(page, sheet, "PNG").open("rb") as file:
        pixels = imread(file, "png")[..., :3]
    assert pixels.mean() > 0.9 and (pixels.max(axis=2) < 0.3).any()
    with saved(page, sheet, "XLSX").open("rb") as file:
        header, *years = (
            CalamineWorkbook.from_filelike(file).get_sheet_by_index(0, load_merged_cells=False).to_python()
        )
    assert header[:3] == ["Year", THEME, HOSTILE]
    assert {year: count for year, _, count, _ in years if count} == {"2020": 1, "2021": 17}


def test_an_exported_page_selects_by_theme_and_by_range(page, built, tmp_path):
    built.export(tmp_path / "map.html")
    cheap = sum(float(row["价格"]) <= 50 for row in ROWS)
    for query, count in (
        (f"theme={THEME}", len(THEMED)),
        ("unthemed=1", len(ROWS) - len(THEMED)),
        ("col.价格=0~50", cheap),
    ):
        page.goto(f"{(tmp_path / 'map.html').as_uri()}?{query}")
        expect(found(page)).to_contain_text(f"{count} documents")
