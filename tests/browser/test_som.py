"""The view of the SOM's cells."""

from playwright.sync_api import expect

from citu import Selection
from tests.browser.pressing import open_tool, search


def test_a_cell_lists_its_documents_and_the_cells_follow_a_search(page, project, visit, sample_project):
    visit(sample_project)
    sheet = open_tool(page, "SOM cells")
    cells = project.views.cells().cells
    expect(sheet.locator(".cell")).to_have_count(len(cells))
    fullest = max(cells, key=lambda cell: cell.count)
    sheet.locator(f'[data-cell="{fullest.id}"]').click()
    entries = project.views.in_cell(fullest.id)
    links = sheet.locator(".cell-card li a")
    expect(links).to_have_text([entry.title for entry in entries])
    links.first.click()
    expect(page.locator(".reader")).to_contain_text(entries[0].title)
    expect(links).to_have_count(len(entries))

    page.go_back()
    search(page, fullest.phrase)
    held = sum(cell.count > 0 for cell in project.views.cells(Selection(fullest.phrase)).cells)
    assert 0 < held < sum(cell.count > 0 for cell in cells)
    expect(sheet.locator(".cell[role=button]")).to_have_count(held)
