from playwright.sync_api import expect

from citu import BuildSettings
from tests.browser.pressing import open_tool, press


def test_a_region_a_phrase_and_a_document_are_corrected_listed_and_undone(page, visit, sample_project):
    region = visit(sample_project, "?region=0").region(0)
    panel, sheet, heading = page.locator(".panel"), page.locator(".sheet"), page.locator(".panel h2")
    press(panel, "Correct…")
    press(sheet, f"Ban {region.label_phrases[0]}")
    expect(heading.locator("b")).to_have_text(region.label_phrases[1])
    press(page.locator(".receipt"), "Undo")
    expect(heading).to_have_text(region.label)

    press(panel, "Correct…")
    sheet.get_by_label("Name").fill("<i>我的</i>")
    page.keyboard.press("Enter")
    expect(heading).to_have_text("<i>我的</i>")

    press(panel, "Correct…")
    other = sample_project.atlas().region(region.neighbours[0])
    sheet.get_by_label("Merge with").select_option(str(other.id))
    press(sheet.locator("form", has_text="Merge with"), "Merge")
    expect(panel.locator("header")).to_contain_text(f"{region.size + other.size} documents")

    panel.locator(".entry .title").first.click()
    press(page.locator(".reader"), "Correct…")
    press(sheet, "Exclude this document")
    expect(panel.locator("header")).to_contain_text(f"{region.size + other.size - 1} documents")

    open_tool(page, "Corrections")
    expect(sheet.locator(".edits li")).to_have_count(3)
    sheet.get_by_label("Phrase", exact=True).fill("查无此词")
    press(sheet, "Add")
    expect(page.get_by_role("alert")).to_contain_text("No document on the map holds the phrase")
    press(sheet.locator("li", has_text="Rename the region"), "Undo")
    expect(sheet.locator(".edits li")).to_have_count(2)
    expect(heading).not_to_contain_text("我的")


def test_a_build_is_cancelled_and_an_edit_without_a_place_is_reported(page, visit, project, sample_project):
    visit(sample_project)
    open_tool(page, "Rebuild the map")
    press(page.locator(".sheet"), "Rebuild")
    press(page.locator(".job"), "Cancel")
    expect(page.locator(".job")).to_be_hidden()
    assert project.status().last_build.number == 1

    project.corrections.rename_region(0, "杂项")
    project.corrections.exclude([dot.id for dot in project.atlas().dots(0)])
    project.build(BuildSettings(fresh=True))
    press(page.locator(".notice", has_text="No place on this map for 1 correction"), "Review")
    expect(page.locator(".edits li", has_text="杂项")).to_contain_text("Not applied")


def test_a_search_becomes_a_map_of_its_own_with_a_way_back(page, visit, project, sample_project):
    visit(sample_project, "?q=医院")
    press(page.locator(".hits"), "Correct…")
    expect(page.locator(".sheet").get_by_label("Phrase", exact=True)).to_have_value("医院")
    open_tool(page, "Maps of selections")
    press(page.locator(".sheet"), "Map these alone")
    expect(page.locator(".project")).to_have_text("1-医院")
    page.locator(".legend").first.click(timeout=90_000)
    expect(page.locator(".panel .entry").first).to_be_visible()
    size = len(project.submaps()[0].atlas().dots())
    assert 0 < size < 208
    expect(page.locator(".tree h2")).to_contain_text(f"{size} documents")

    page.route("**/maps/*/api/trial*", lambda route: route.fulfill(json={"waiting": True}))  # spares the work
    press(page, "Tools")
    page.get_by_role("link", name="Compare extraction methods").click()
    expect(page.get_by_text("Four methods are reading")).to_be_visible()
    page.get_by_role("link", name="Back to the map").click()
    expect(page.locator(".tree h2")).to_contain_text(f"{size} documents")

    page.get_by_role("link", name="Back to the whole map").click()
    expect(page.locator(".tree h2")).to_contain_text("208 documents")
    open_tool(page, "Maps of selections")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page.locator(".sheet"), "Delete")
    expect(page.locator(".edits li")).to_have_count(0)
    assert project.submaps() == []


def test_a_sheet_closes_with_the_document_that_it_would_correct(page, visit, project, sample_project):
    visit(sample_project, "?region=0")
    entries, reader, sheet = page.locator(".panel .entry"), page.locator(".reader"), page.locator(".sheet")
    second = entries.nth(1).get_attribute("data-id")
    entries.first.locator(".title").click()
    press(reader, "Correct…")
    expect(sheet).to_be_visible()
    entries.nth(1).locator(".title").click()
    expect(sheet).to_be_hidden()
    expect(reader.locator("h2")).to_have_text(entries.nth(1).locator(".title").inner_text())
    press(reader, "Correct…")
    press(sheet, "Exclude this document")
    expect(page.locator(".receipt")).to_be_visible()
    kept = {hit.id for hit in project.search("")}
    assert len(kept) == 207 and second not in kept
