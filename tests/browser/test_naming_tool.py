import re
import shutil

from playwright.sync_api import expect

from tests.browser.pressing import open_tool, press
from tests.browser.servers import serving
from tests.chat_servers import ELSEWHERE, HANG, as_proxy, chat_server, saying

MARKUP = "<img src=x onerror=ran()>"


def ask(page, url):
    sheet = page.locator(".sheet")
    sheet.get_by_label("Address").fill(url)
    sheet.get_by_label("Model", exact=True).fill("m")
    sheet.get_by_label("Key").fill("sk-0123456789")
    press(sheet, "Name the regions")
    return sheet


def test_a_typical_sentence_opens_its_text_in_the_app_and_in_a_file(page, visit, sample_project, tmp_path):
    quotes = sample_project.summary(0).quotes
    sample_project.export(tmp_path / "map.html")
    visit(sample_project, "?region=0")
    for address in (page.url, f"{(tmp_path / 'map.html').as_uri()}?region=0"):
        page.goto(address)
        expect(page.locator(".gist blockquote a")).to_have_text([quote.text for quote in quotes])
        page.locator(".gist blockquote a").last.click()
        expect(page.locator(".reader h2")).to_have_text(quotes[-1].citation.title)


def test_in_a_low_window_the_sentences_give_way_to_the_documents_until_asked_for(page, visit, sample_project):
    page.set_viewport_size({"width": 1366, "height": 650})
    visit(sample_project, "?region=0")
    expect(page.locator(".panel .entry").nth(1)).to_be_in_viewport(ratio=1)
    page.get_by_text("Typical sentences").click()
    page.locator(".profile a:not(.phrase)").first.click()
    expect(page).not_to_have_url(re.compile("region=0"))
    expect(page.locator(".gist blockquote").first).to_be_visible()


def test_naming_is_cancelled_done_shown_as_text_and_undone(page, visit, sample_project):
    label = visit(sample_project, "?region=0").region(0).label
    open_tool(page, "Name with a language model")
    with chat_server(lambda *_: HANG) as server:
        sheet = ask(page, server.url)
        press(sheet, "Cancel")
        expect(sheet).to_contain_text("Cancelled")
    with chat_server(lambda *_: saying({"name": "<i>名</i>", "summary": MARKUP})) as server:
        ask(page, server.url)
        expect(page.locator(".panel h2")).to_have_text(f"[AI] <i>名</i> · {label}")
    assert server.requests[0].headers["Authorization"] == "Bearer sk-0123456789"
    assert "sk-" not in page.evaluate("JSON.stringify(localStorage)")
    expect(page.locator(".gist")).to_contain_text(f"By the model m; check it against the texts{MARKUP}")
    open_tool(page, "Corrections")
    press(sheet.locator(".edits"), "Undo")
    expect(page.locator(".panel h2")).to_have_text(label)


def test_another_computer_gets_nothing_until_the_user_agrees(page, sample_project, tmp_path):
    folder = shutil.copytree(sample_project.folder, tmp_path / "copy")
    command = ["citu", "open", "--no-browser", "--port", "0", "-p", folder]
    with chat_server() as server, serving(command, **as_proxy(server)) as address:
        page.goto(address)
        open_tool(page, "Name with a language model")
        sheet = ask(page, ELSEWHERE)
        expect(sheet).to_contain_text("another computer: http://model.invalid")
        assert server.requests == []
        press(sheet, "Send the texts")
        expect(sheet).to_contain_text("The model has named and summed up")


def test_an_exported_page_shows_its_tables_and_lists_a_cell(page, sample_project, tmp_path):
    sample_project.export(tmp_path / "map.html")
    table = sample_project.table(sample_project.timeline(unit=None).unit, pooled=True)
    page.goto((tmp_path / "map.html").as_uri())
    open_tool(page, "Tables")
    row = page.locator(".crosstab tbody tr").first
    expect(row.locator("td")).to_have_text([str(n) for n in (table.rows[0].total, *table.rows[0].counts)])
    row.locator("button").nth(1).click()
    expect(page.locator(".side .entry:visible")).to_have_count(next(filter(None, table.rows[0].counts)))
