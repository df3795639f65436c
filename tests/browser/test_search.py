import re

from playwright.sync_api import expect

from citu import Selection, sample

LIT = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.some((red, i) => i % 4 === 0 && data[i + 3] === 255 && red > 180 && data[i + 1] < 80);
}"""


def test_a_search_is_listed_counted_lit_and_filtered(page, visit, sample_project):
    stories = [story for story in sample.articles() if re.search("[电電]池", story.title + story.text)]
    visit(sample_project)
    assert not page.locator("canvas").first.evaluate(LIT)
    page.get_by_role("searchbox").fill("電池")
    page.keyboard.press("Enter")
    status = page.locator(".hits").get_by_role("status")
    expect(status).to_have_text(f"{len(stories)} documents found")
    expect(page.locator(".hit mark").first).to_have_text(re.compile("^[电電]池$"))
    counts = page.locator(".tree .scroll > ol > li > a .size").evaluate_all(
        "all => all.map(a => +a.dataset.hits)"
    )
    assert sum(counts) == len(stories)
    page.locator(".map[aria-busy=false]").wait_for()
    assert page.locator("canvas").first.evaluate(LIT)

    page.locator(".hit").first.click()
    page.wait_for_function(
        "() => [...CSS.highlights.get('citu-hit') ?? []].some(range => /^.池$/.test(range))"
    )
    expect(status).to_have_text(f"{len(stories)} documents found")
    page.keyboard.press("Escape")

    since = sorted(story.date for story in stories)[len(stories) // 2]
    page.get_by_role("button", name="Filter", exact=True).click()
    page.get_by_label("From", exact=True).fill(str(since))
    page.keyboard.press("Enter")
    later = f"{sum(story.date >= since for story in stories)} documents found"
    expect(status).to_have_text(later)
    assert Selection.from_url(page.url.split("?")[1]) == Selection("電池", since=str(since))
    page.reload()
    expect(status).to_have_text(later)
    page.get_by_role("button", name=f"Remove the filter From {since}").click()
    expect(status).to_have_text(f"{len(stories)} documents found")

    page.get_by_role("searchbox").fill("电池 OR -汽车")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Add brackets")
    page.get_by_role("searchbox").fill('<img> "(*')
    page.keyboard.press("Enter")
    expect(status).to_have_text("Nothing found")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_role("button", name="Clear the search").click()
    expect(page.locator(".hits")).to_be_hidden()
    expect(page.locator("[data-hits]")).to_have_count(0)


def test_a_document_leads_to_those_like_it_and_a_phrase_to_its_search(page, visit, sample_project):
    visit(sample_project)
    page.locator(".legend").first.click()
    entry = page.locator(".entry").first
    entry.click()
    nearest = sample_project.alike(entry.get_attribute("data-id"))[0]
    page.get_by_text("Most like it").click()
    page.locator(".alike a").first.click()
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(nearest.title)
    chip = page.locator(".keyphrases a").first
    phrase = chip.text_content()
    chip.click()
    expect(page.get_by_role("searchbox")).to_have_value(phrase)
    page.get_by_text("is a key phrase").click()
    expect(page.locator(".why-phrase")).to_contain_text("Occurrences")
    page.go_back()
    expect(page.get_by_role("article")).to_be_visible()
