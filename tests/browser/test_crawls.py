"""A crawl's options, its accounts, resuming and updating."""

from playwright.sync_api import expect

from citu import sample
from citu.store import documents
from citu.store.database import connect
from tests.browser.servers import HTML, site

CRAWL_AND_BUILD = 180_000


def test_a_small_crawl_is_accounted_for_resumed_and_updated(page, project, address):
    stories = sample.articles()[:13]
    pages = {
        f"/{number}": (
            HTML,
            f"<title>{story.title}</title><h1>{story.title}</h1><p>{story.text}</p>".encode(),
        )
        for number, story in enumerate(stories)
    }

    def publish(count):
        rows = "".join(f'<li><a href="/{n}">{story.title}</a>' for n, story in enumerate(stories[:count]))
        pages["/"] = HTML, f'<ul><li><a href="/missing">旧闻</a>{rows}</ul>'.encode()

    panel = page.get_by_role("region", name="Sources")

    def expect_counts(*counts):
        expect(panel.locator("data")).to_have_text(list(map(str, counts)), timeout=CRAWL_AND_BUILD)
        expect(panel.get_by_role("button", name="Update")).to_be_enabled(timeout=CRAWL_AND_BUILD)

    publish(12)
    with site(pages.get) as seed:
        page.goto(address)
        page.get_by_label("Seed URLs").fill(seed)
        page.get_by_text("Options", exact=True).click()
        page.get_by_label("Most pages").fill("8")
        page.get_by_label("Most links from a seed").fill("1")
        page.get_by_label("Order of pages").select_option("breadth")
        page.get_by_label("Keywords").fill("地铁")
        page.get_by_role("button", name="Crawl and map").click()
        expect(page.get_by_role("alert")).to_contain_text("takes no keywords")

        page.get_by_label("Keywords").clear()
        page.get_by_role("button", name="Crawl and map").click()
        unfinished = page.locator(".unfinished")
        expect(unfinished).to_contain_text("used up its page budget", timeout=CRAWL_AND_BUILD)
        unfinished.get_by_role("button", name="Go to the sources").click()
        expect_counts(6, 0, 1, 1, 6, 14)  # documents, duplicates, lists, skipped, waiting, and their sum
        panel.get_by_text("Skipped: page not found").click()
        expect(panel.get_by_text("/missing (HTTP 404)")).to_be_visible()

        panel.get_by_role("button", name="Resume").click()
        expect_counts(12, 0, 1, 1, 0, 14)
        expect(unfinished).to_be_hidden()
        assert [(run.settings.max_pages, run.settings.depth) for run in project.runs()] == [(8, 1)]

        publish(13)
        del pages["/0"]
        panel.get_by_role("button", name="Update").click()
        expect(panel).to_contain_text("1 added, 0 changed, 1 vanished", timeout=CRAWL_AND_BUILD)
        expect_counts(12, 0, 1, 2, 0, 15)
        expect(panel.get_by_role("list", name="Vanished in the last update")).to_have_text(stories[0].title)
        expect(page.get_by_role("heading", name="13 documents in")).to_be_visible()

        # The site turns into another, which citu believes only when told to.
        for number, story in enumerate(sample.articles()[100:112], 1):
            pages[f"/{number}"] = HTML, f"<h1>{story.title}</h1><p>{story.text}</p>".encode()
        panel.get_by_role("button", name="Update").click()
        expect(unfinished).to_contain_text("citu changed nothing", timeout=CRAWL_AND_BUILD)
        page.get_by_role("button", name="Close the sources").click()
        unfinished.get_by_role("button", name="Accept the changes").click()
        page.get_by_role("button", name="Sources", exact=True).click()
        expect(panel).to_contain_text("12 changed", timeout=CRAWL_AND_BUILD)
    with connect(project.folder) as database:
        (gone,) = (document for _, document in documents.read_all(database) if document.vanished)
    page.goto(f"{address}/?doc={gone.id}")
    expect(page.get_by_role("article")).to_contain_text(f"gone from its site on {gone.vanished}")


def test_the_form_says_what_it_will_crawl_and_keeps_to_it(page, project, address):
    stories = sample.articles()[:14]
    pages = {
        f"/art/{n}.html": (HTML, f"<title>{s.title}</title><h1>{s.title}</h1><p>{s.text}</p>".encode())
        for n, s in enumerate(stories)
    }
    rows = "".join(
        f'<li><a href="/art/{n}.html">{story.title}</a> {2024 if n < 12 else 2020}-05-01'
        for n, story in enumerate(stories)
    )
    pages["/news/"] = HTML, f'<nav><a href="/sports/">体育</a></nav><ul>{rows}</ul>'.encode()
    plan = page.locator(".crawl-plan")
    with site(pages.get) as root:
        page.goto(address)
        page.get_by_label("Seed URLs").fill(root)
        expect(plan).to_contain_text("Will crawl the whole site")
        page.get_by_label("Seed URLs").fill(f"{root.rstrip('/')}/news/")
        expect(plan).to_contain_text("Will crawl the section")
        page.get_by_text("Options", exact=True).click()
        page.get_by_label("From a section’s address").select_option("site")
        expect(plan).to_contain_text("Will crawl the whole site")
        page.get_by_label("From a section’s address").select_option("section")
        page.get_by_label("Only articles since").fill("last year")
        expect(plan).to_contain_text("is not a date")
        page.get_by_label("Only articles since").fill("2024年")
        page.get_by_label("Leave out addresses").fill("/3.html，/4.html")
        expect(plan).to_contain_text("“/3.html”, “/4.html” are left out")
        expect(plan).to_contain_text("before 2024-01-01")
        page.get_by_role("button", name="Crawl and map").click()
        page.get_by_role("button", name="Sources").click(timeout=CRAWL_AND_BUILD)
        counts = page.get_by_role("region", name="Sources").locator("data")
        expect(counts).to_have_text(["10", "0", "1", "2", "2", "1", "0", "16"], timeout=CRAWL_AND_BUILD)
    assert not [note for note in project.status().unfinished if note.code.startswith("crawl.")]
