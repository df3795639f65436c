"""Looking around a built map."""

import json

import pytest
from playwright.sync_api import expect

from citu import BuildSettings, Project, sample
from tests.browser.looking import assert_labels_clear, label_boxes, pixel
from tests.browser.servers import app


@pytest.fixture
def atlas(visit, sample_project):
    """The sample map, open in `page`."""
    return visit(sample_project)


def lone_dot(page, atlas):
    """The dot furthest from any other, of those under no label, and its pixel."""
    dots, boxes = atlas.dots(), label_boxes(page)

    def room(dot):
        return min(abs(dot.x - other.x) + abs(dot.y - other.y) for other in dots if other is not dot)

    for dot in sorted(dots, key=room, reverse=True):
        x, y = pixel(page, atlas, dot.x, dot.y)
        if not any(box["left"] - 20 < x < box["right"] + 20 and abs(y - box["y"]) < 90 for box in boxes):
            return dot, x, y
    raise AssertionError("every dot lies under a label")


def test_each_label_is_a_button_that_the_keyboard_reaches_and_that_lists_its_region(page, atlas):
    regions = {region.label: region for region in atlas.regions if region.parent is None}
    page.get_by_role("button", name="Show the whole map").focus()
    while regions:
        page.keyboard.press("Tab")
        region = regions.pop(page.evaluate("document.activeElement.ariaLabel"))
        page.keyboard.press("Enter")
        expect(page.locator(".entry .title")).to_have_text(
            [entry.title for entry in atlas.entries(region.id)]
        )
        expect(page.locator(".entry").first).to_be_focused()
        page.keyboard.press("Escape")
        expect(page.get_by_role("button", name=region.label, exact=True)).to_be_focused()


def test_a_dot_shows_its_title_and_opens_its_document(page, atlas):
    dot, x, y = lone_dot(page, atlas)
    page.mouse.move(x, y)
    expect(page.get_by_role("tooltip")).to_have_text(dot.title)
    page.mouse.click(x, y)
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(dot.title)


def test_a_click_on_bare_ground_lists_the_region(page, atlas):
    page.add_style_tag(content=".labels { visibility: hidden }")
    for region in atlas.regions:
        page.mouse.click(*pixel(page, atlas, *region.label_point))
        expect(page.locator(".panel h2")).to_have_text(region.label)
        expect(page.locator(".entry .title").first).to_have_text(atlas.entries(region.id)[0].title)


def test_the_address_keeps_the_selection_and_no_click_fetches_the_map_again(page, atlas):
    region = atlas.regions[1]
    entry = atlas.entries(region.id)[2]
    asked = []
    page.on("request", lambda request: asked.append(request.url.partition("?")[0].rpartition("/")[2]))
    page.get_by_role("button", name=region.label, exact=True).click()
    page.get_by_role("link", name=entry.title).click()
    title = page.get_by_role("article").get_by_role("heading")
    expect(title).to_have_text(entry.title)
    assert set(asked) - {"state", "versions", "summary", "leading"} == {"entries", "dot", "reading"}

    page.reload()
    expect(title).to_have_text(entry.title)
    page.go_back()
    expect(title).to_be_hidden()
    expect(page.get_by_role("button", name=region.label, pressed=True)).to_be_visible()
    page.go_back()
    expect(page.locator(".panel")).to_be_hidden()


def test_an_address_from_another_project_still_shows_the_map(page, visit, sample_project):
    visit(sample_project, "?region=9999&doc=gone")
    expect(page.get_by_text("This document is not in the project.")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("list", name="Regions")).to_be_visible()


def test_dragging_pans_a_zoomed_map_and_selects_nothing(page, atlas):
    whole = label_boxes(page)
    page.mouse.move(500, 450)
    page.evaluate("addEventListener('wheel', () => { window.wheeled = true; }, true)")
    page.mouse.wheel(0, -400)  # which does not wait for the page to get it
    page.wait_for_function("() => window.wheeled")
    zoomed = label_boxes(page)
    page.mouse.down()
    page.mouse.move(600, 500, steps=4)
    page.mouse.up()
    assert whole != zoomed != label_boxes(page)
    assert "?" not in page.url
    page.get_by_role("button", name="Show the whole map").click()
    # A label that left the frame comes back last in the page, but in its old place on the map.
    assert {box["name"]: box for box in label_boxes(page)} == {box["name"]: box for box in whole}


def test_crowded_labels_neither_meet_nor_leave_the_frame(page, visit, project, sample_file):
    project.add([sample_file])
    project.build(BuildSettings(regions=40))
    visit(project)
    expect(page.locator(".label")).to_have_count(40)
    assert len(label_boxes(page)) >= 36  # the smallest may have no room until zoomed
    for width, height in [(2400, 1300), (1024, 640), (380, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        for step in ["Show the whole map", "Zoom in", "Zoom in"]:
            page.get_by_role("button", name=step).click()
            assert_labels_clear(page, at_least=4)


def test_duplicates_are_listed_under_their_original(page, visit, project, sample_file, tmp_path):
    story = sample.articles()[0]
    (tmp_path / "reprint.jsonl").write_text(
        json.dumps({"id": "reprint", "title": "转载", "text": story.text})
    )
    project.add([sample_file, tmp_path / "reprint.jsonl"])
    project.build()
    visit(project, "?doc=reprint")
    page.get_by_role("link", name="Read the original").click()
    reader = page.get_by_role("article")
    expect(reader.get_by_role("heading")).to_have_text(story.title)
    expect(page.locator(".entry[aria-current=true]")).to_contain_text("1 reprint")
    reader.get_by_text("1 reprint").click()
    reader.get_by_role("link", name="转载").click()
    expect(reader.get_by_role("heading")).to_have_text("转载")


def test_an_outgrown_map_marks_new_topics_and_offers_a_fresh_one(page, visit, project, sample_file, tmp_path):
    rows = sample_file.read_text(encoding="utf-8").splitlines(keepends=True)
    topics = sorted({story.topic for story in sample.articles()})[:2]
    early = [row for row, story in zip(rows, sample.articles(), strict=True) if story.topic in topics]
    for name, part in [("early", early), ("late", [row for row in rows if row not in early])]:
        (tmp_path / f"{name}.jsonl").write_text("".join(part), encoding="utf-8")
        project.add([tmp_path / f"{name}.jsonl"])
        atlas = project.build()
        if name == "early":  # a small map that nobody has corrected would be drawn afresh
            project.corrections.rename_region(atlas.children()[0].id, "最早的话题")
    new = [region for region in visit(project).children(None) if region.new]
    assert new
    expect(page.locator(".legend:has(.badge.new) .phrases")).to_have_count(len(new))
    expect(page.get_by_role("button", name=new[0].label, exact=True)).to_contain_text("New")

    page.get_by_role("button", name="Draw afresh").click()
    expect(page.locator(".badge.new")).to_have_count(0, timeout=180_000)
    expect(page.get_by_role("button", name="Draw afresh")).to_be_hidden()
    assert not project.atlas().drifted


def test_a_long_list_comes_in_parts(page, sample_file, tmp_path):
    project = Project(tmp_path)
    project.add([sample_file])
    atlas = project.build(BuildSettings(regions=2))
    region = max(atlas.regions, key=lambda region: region.size)
    with app(project.folder) as address:
        page.goto(f"{address}/?region={region.id}")
        page.get_by_role("button", name="Show more").click()
        titles = [entry.title for entry in atlas.entries(region.id, limit=100)]
        expect(page.locator(".entry .title")).to_have_text(titles)
    expect(page.get_by_role("alert")).to_contain_text("citu is not running")


def test_markup_in_a_document_is_shown_as_text(page, visit, project, tmp_path):
    markup = '<img src="/x.png" onerror="throw 1"> ![](/y.png) *ST康美* 增长3~5倍，下降2~4成 &amp; $x$'
    rows = [
        {"title": markup, "text": f"{markup}\n{story.text}", "url": "javascript:throw 1"}
        for story in sample.articles()[:30]
    ]
    (tmp_path / "markup.jsonl").write_text("\n".join(map(json.dumps, rows)))
    project.add([tmp_path / "markup.jsonl"])
    project.build()
    visit(project)
    page.locator(".label").first.click()
    expect(page.locator(".entry .title").first).to_have_text(markup)
    page.locator(".entry").first.click()
    reader = page.get_by_role("article")
    expect(reader.get_by_role("heading")).to_have_text(markup)
    expect(reader.locator(".text p").first).to_have_text(markup)
    expect(reader.locator("a:not([href^='?'])")).to_have_count(0)
    expect(page.locator(".citu img")).to_have_count(0)


def test_the_theme_follows_the_system_until_the_user_chooses(page, atlas):
    def brightness():
        label_boxes(page)
        return page.locator("canvas").first.evaluate(
            """canvas => {
                const { data } = canvas.getContext("2d").getImageData(400, 300, 200, 200);
                return data.reduce((sum, value, i) => sum + (i % 4 < 3 ? value : 0), 0) / (200 * 200 * 3);
            }"""
        )

    assert brightness() > 180
    page.emulate_media(color_scheme="dark")
    assert brightness() < 100
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    page.locator(".label span").first.wait_for()
    assert brightness() > 180
