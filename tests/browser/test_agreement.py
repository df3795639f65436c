"""Every part of the screen tells the same story, in a project with reprints and a date that is only a year."""

import random
import re
import shutil

import pytest
from playwright.sync_api import expect

from citu import Project, Selection, sample
from citu.model.query import Query, Term, bridged
from tests.browser.pressing import open_tool, press, search
from tests.citu.test_trends import write

TERM = "医院"
STORIES = [story for story in sample.articles() if re.search("[医醫]院", story.title + story.text)]
REPRINTED = STORIES[:5]


def copies(stories, date="2026-01-01"):
    return [{"title": story.title, "text": story.text, "date": date} for story in stories]


@pytest.fixture(scope="module")
def reprinted(sample_project, tmp_path_factory):
    """Its last build brought nothing but reprints."""
    folder = tmp_path_factory.mktemp("reprinted")
    project = Project(shutil.copytree(sample_project.folder, folder / "project"))
    project.add([write(folder / "again.jsonl", copies(REPRINTED))])
    project.build()
    return project


def test_the_tree_the_labels_the_list_and_the_timeline_count_alike(page, visit, reprinted):
    visit(reprinted)
    expect(page.locator(".arrived")).to_contain_text("no new documents, only 5 reprints")
    expect(page.locator(".tree h2")).to_contain_text("208 documents")
    search(page, "-不存在的词")
    status = page.locator(".hits").get_by_role("status")
    expect(status).to_have_text("208 documents and 5 reprints found")
    rows = page.locator(".tree .size").evaluate_all(
        "all => all.map(row => [row.dataset.hits, row.textContent])"
    )
    assert all(hits == size for hits, size in rows)

    search(page, TERM)
    counted = f"{len(STORIES)} documents and 5 reprints"
    expect(status).to_have_text(f"{counted} found")
    page.locator(".map[aria-busy=false]").wait_for()
    for marks in (".tree .scroll > ol > li > a .size", ".label"):
        assert sum(page.locator(marks).evaluate_all("all => all.map(one => +one.dataset.hits)")) == len(
            STORIES
        )
    sheet = open_tool(page, "Timeline")
    expect(sheet.locator(".scope")).to_contain_text(counted)
    press(sheet, "Regions")
    expect(sheet.locator("data").first).to_be_visible()
    assert sum(map(int, sheet.locator("data").all_inner_texts())) == len(STORIES)
    press(page.locator(".hits"), "Correct…")
    expect(page.locator(".listed")).to_contain_text(counted)
    expect(open_tool(page, "What is new")).to_contain_text("0 added (and 5 reprints)")


def test_first_seen_takes_a_bare_year_and_stays_when_a_bar_is_clicked(
    page, visit, project, reprinted, tmp_path
):
    visit(reprinted, f"?q={TERM}")
    sheet = open_tool(page, "Timeline")
    expect(sheet).to_contain_text(f"First in {min(story.date for story in STORIES)[:7]}.")
    project.add([write(tmp_path / "old.jsonl", [{"text": "那一年县里建起了第一所医院。", "date": "2014"}])])
    expect(sheet).to_contain_text("First in 2014.")
    expect(page.locator(".hits")).to_contain_text("1 of them not on the map")

    bar = sheet.locator(".band").filter(has_text=re.compile(f"{TERM}: [1-9]")).last
    count = re.search(rf"{TERM}: (\d+)", bar.text_content())[1]
    bar.click()
    expect(sheet).to_contain_text("First in 2014.")
    expect(page.locator(".hits").get_by_role("status")).to_contain_text(re.compile(f"^{count} document"))


def test_exclude_them_all_takes_what_the_list_shows(page, visit, project, reprinted):
    atlas = reprinted.atlas()
    region = atlas.region(atlas.tree.lineage(next(reprinted.search(TERM)).region)[0])
    query = REPRINTED[0].title[:4]
    expected = reprinted.count(Selection(f"{query} OR 药", region=region.id))
    assert 0 < expected.documents < region.size and expected.reprints
    visit(reprinted, f"?region={region.id}")
    press(page.locator(".panel"), "Correct…")
    expect(page.locator(".listed")).to_contain_text(f"{region.size} documents and 5 reprints")
    search(page, f"{query} OR 药")
    expect(page.locator(".sheet")).to_be_hidden()
    page.locator(".legend", has_text=region.label).click()
    expect(page.locator(".hits")).to_contain_text(f"{expected.message()} here")
    expect(page.locator(".hit")).to_have_count(expected.documents + expected.reprints)
    listed = set(page.locator(".hit").evaluate_all("all => all.map(hit => hit.dataset.id)"))
    press(page.locator(".hits"), "Correct…")
    expect(page.locator(".listed")).to_contain_text(expected.message())
    press(page.locator(".sheet"), "Exclude them all")
    expect(page.locator(".receipt")).to_contain_text(f"Exclude {expected.message()}")
    assert {hit.id for hit in reprinted.search("")} - {hit.id for hit in project.search("")} == listed

    visit(project, f"?doc={min(listed)}")
    expect(page.locator(".reader").get_by_role("note")).to_contain_text("Excluded")
    expect(page.locator(".reader .correct")).to_have_count(0)


def test_documents_that_come_while_the_sheet_is_open_are_not_excluded_unseen(
    page, visit, project, reprinted, tmp_path
):
    visit(reprinted, f"?q={TERM}")
    press(page.locator(".hits"), "Correct…")
    page.locator(".listed").wait_for()
    project.add([write(tmp_path / "late.jsonl", [{"text": "又一所医院开业了。"}])])
    press(page.locator(".sheet"), "Exclude them all")
    expect(page.get_by_role("alert")).to_contain_text("changed meanwhile")
    assert list(project.corrections) == []


def test_a_link_from_before_a_fresh_build_opens_no_other_region(page, visit, project, sample_project):
    visit(sample_project)
    for _ in range(2):  # the first drawing's links do not name it, and later ones do
        page.locator(".legend").first.click()
        link, label = page.url, page.locator(".panel h2").inner_text()
        page.reload()
        expect(page.locator(".panel h2")).to_have_text(label)
        page.goto("about:blank")
        project.build(fresh=True)
        page.goto(link)
        expect(page.get_by_role("alert")).to_contain_text("drawn afresh")
        expect(page.locator(".panel")).to_be_hidden()
        assert "region" not in page.url


def test_a_phrase_that_looks_like_syntax_is_searched_as_it_stands(page, visit, sample_project):
    visit(sample_project)
    phrases = ["汽车", "not", "甲ＯＲ乙", "-5度", "A*", "(草案)", 'a"b c']
    links = page.evaluate(
        """async (phrases) => {
            const { phraseLink } = await import("/citu/web/search/phrase-link.js");
            return phrases.map((phrase) => phraseLink(phrase).search);
        }""",
        phrases,
    )
    for phrase, link in zip(phrases, links, strict=True):
        assert Query.parse(Selection.from_url(link).query).parts == (Term.of(phrase),)


def test_the_page_passes_over_the_same_spaces_as_python(page, visit, sample_project):
    visit(sample_project)
    chance = random.Random(3)
    pieces = ["水", "供水", "管网", "老旧小区", "，", "5", ".", "AI", "\n", "😀"]
    texts = [
        "".join(
            piece + chance.choice([" ", " ", "\u3000 ", ""])
            for piece in chance.choices(pieces, weights, k=20)
        )
        for weights in ([9, 9, 9, 2, 2, 1, 1, 1, 1, 1], None)
        for _ in range(100)
    ]
    script = "async (texts) => texts.map((await import('/citu/web/export/marking.js')).bridged)"
    assert page.evaluate(script, texts) == list(map(bridged, texts)) != texts
