"""From an empty project to a map."""

import json
import socket

from playwright.sync_api import expect

from citu import sample
from tests.browser.servers import HTML, endless_sample_site, site

CRAWL_AND_BUILD = 180_000


def submit(page, seed):
    page.get_by_label("Seed URLs").fill(seed)
    page.get_by_role("button", name="Crawl and map").click()


def test_typing_a_seed_url_leads_to_reading_a_document(page, project, address):
    with sample.serve() as seed:
        page.goto(address)
        submit(page, seed)
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_role("region", name="Map of topics")).to_be_visible(timeout=CRAWL_AND_BUILD)
        expect(page.get_by_role("progressbar")).to_be_hidden(timeout=CRAWL_AND_BUILD)

    region = project.atlas().regions[0]
    page.get_by_role("button", name=region.label, exact=True).click()
    page.locator(".entry").first.click()

    reader = page.get_by_role("article")
    title = reader.get_by_role("heading").inner_text()
    story = next(story for story in sample.articles() if story.title == title)
    expect(reader).to_contain_text(story.text.splitlines()[0])
    marked, phrases = (
        reader.locator("mark").all_inner_texts(),
        reader.get_by_role("listitem").all_inner_texts(),
    )
    assert set(marked) & set(phrases)
    assert reader.get_by_role("link", name="Open the source").get_attribute("href").startswith(seed)


def test_a_first_map_shows_while_the_crawl_goes_on_until_it_is_stopped(page, project, address):
    with endless_sample_site() as seed:
        page.goto(address)
        submit(page, seed)
        expect(page.get_by_role("progressbar")).to_be_visible()
        page.reload()
        expect(page.locator(".label").first).to_be_visible(timeout=CRAWL_AND_BUILD)
        expect(page.get_by_role("status")).to_have_text("Reading the site")

        page.get_by_role("button", name="Stop and map what there is").click()
        expect(page.get_by_role("progressbar")).to_be_hidden(timeout=CRAWL_AND_BUILD)
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(page.get_by_role("heading", name=f"{len(project.atlas().dots())} documents in")).to_be_visible()


def test_each_bad_seed_gets_one_line_and_stays_in_the_form(page, address):
    english = b"<title>Rain</title><p>" + b"It rained all week in the valley, and the river rose. " * 20
    with socket.socket() as deaf, site({"/": (HTML, english)}.get) as english_site:
        deaf.bind(("127.0.0.1", 0))
        page.goto(address)
        for seed, advice in [
            ("ftp://127.0.0.1/news", "ftp://127.0.0.1/news"),
            (f"http://127.0.0.1:{deaf.getsockname()[1]}/", "could not be reached"),
            (english_site, "no Chinese text"),
        ]:
            submit(page, seed)
            expect(page.get_by_role("alert")).to_contain_text(advice, timeout=CRAWL_AND_BUILD)
            assert "\n" not in page.get_by_role("alert").text_content()
            expect(page.get_by_label("Seed URLs")).to_have_value(seed)


def test_three_documents_added_in_a_terminal_can_be_mapped_in_the_app(page, project, address, tmp_path):
    rows = (json.dumps({"title": story.title, "text": story.text}) for story in sample.articles()[:3])
    (tmp_path / "three.jsonl").write_text("\n".join(rows))
    project.add([tmp_path / "three.jsonl"])
    page.goto(address)
    page.get_by_role("button", name="Map the 3 documents already here").click()
    expect(page.get_by_role("heading", name="3 documents in")).to_be_visible(timeout=CRAWL_AND_BUILD)
    expect(page.locator(".label").first).to_be_visible()
