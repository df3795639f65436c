"""Looking around a built map."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from citu import BuildSettings, Project, sample
from tests.browser.servers import app


@pytest.fixture(scope="module")
def sample_address(sample_project):
    with app(sample_project.folder) as address:
        yield address


@pytest.fixture
def atlas(page, sample_project, sample_address):
    """The sample map, open in `page`."""
    page.goto(sample_address)
    page.locator(".label span").first.wait_for()
    return sample_project.atlas()


def pixel(page, atlas, x, y):
    """Where a point of the unzoomed map is, judging by the extent of the paint on the canvas."""
    left, top, right, bottom = page.locator("canvas").first.evaluate(
        """canvas => {
            const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            let [left, top, right, bottom] = [1e9, 1e9, 0, 0];
            for (let i = 0; i < data.length / 4; i++) if (data[4 * i + 3] === 255) {
                const [x, y] = [i % width, Math.floor(i / width)];
                [left, right] = [Math.min(left, x), Math.max(right, x)];
                [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
            }
            const frame = canvas.getBoundingClientRect();
            return [frame.x + left, frame.y + top, frame.x + right + 1, frame.y + bottom + 1];
        }"""
    )
    xs, ys = zip(
        *(point for region in atlas.regions for ring in region.outline for point in ring), strict=True
    )
    return (
        left + (right - left) * (x - min(xs)) / (max(xs) - min(xs)),
        top + (bottom - top) * (y - min(ys)) / (max(ys) - min(ys)),
    )


def label_boxes(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page.locator(".label:not(.unplaced)").evaluate_all(
        "labels => labels.map(label => label.getBoundingClientRect().toJSON())"
    )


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
    page.get_by_role("button", name="Switch between light and dark").focus()
    while regions:
        page.keyboard.press("Tab")
        region = regions.pop(page.evaluate("document.activeElement.ariaLabel"))
        page.keyboard.press("Enter")
        expect(page.locator(".entry .title")).to_have_text(
            [entry.title for entry in atlas.entries(region.id)]
        )


def test_a_dot_shows_its_title_and_opens_its_document(page, atlas):
    dot, x, y = lone_dot(page, atlas)
    page.mouse.move(x, y)
    expect(page.get_by_role("tooltip")).to_have_text(dot.title)
    page.mouse.click(x, y)
    expect(page.get_by_role("article").get_by_role("heading")).to_have_text(dot.title)


def test_a_click_on_bare_ground_lists_the_region(page, atlas):
    page.add_style_tag(content=".labels { visibility: hidden }")
    for region in atlas.regions:
        page.mouse.click(*pixel(page, atlas, *region.anchor))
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
    assert set(asked) - {"state"} == {"entries", "reading"}

    page.reload()
    expect(title).to_have_text(entry.title)
    page.go_back()
    expect(title).to_be_hidden()
    expect(page.get_by_role("button", name=region.label, pressed=True)).to_be_visible()
    page.go_back()
    expect(page.get_by_role("list", name="Regions")).to_be_visible()


def test_an_address_from_another_project_still_shows_the_map(page, sample_address):
    page.goto(f"{sample_address}/?region=9999&doc=gone")
    expect(page.get_by_text("This document is not in the project.")).to_be_visible()
    expect(page.get_by_role("list", name="Regions")).to_be_visible()


def test_dragging_pans_a_zoomed_map_and_selects_nothing(page, atlas):
    whole = label_boxes(page)
    page.mouse.move(500, 450)
    page.mouse.wheel(0, -400)
    page.wait_for_timeout(200)
    zoomed = label_boxes(page)
    page.mouse.down()
    page.mouse.move(600, 500, steps=4)
    page.mouse.up()
    assert whole != zoomed != label_boxes(page)
    assert "?" not in page.url
    page.get_by_role("button", name="Show the whole map").click()
    assert label_boxes(page) == whole


def test_crowded_labels_neither_meet_nor_leave_the_frame(page, sample_file, tmp_path):
    project = Project(tmp_path)
    project.add([sample_file])
    project.build(BuildSettings(regions=40))
    with app(project.folder) as address:
        page.goto(address)
        page.locator(".label span").first.wait_for()
        expect(page.locator(".label")).to_have_count(40)
        assert len(label_boxes(page)) >= 36  # a region of one cell may have no room until zoomed
        for width, height in [(2400, 1300), (1024, 640), (380, 720)]:
            page.set_viewport_size({"width": width, "height": height})
            for step in ["Show the whole map", "Zoom in", "Zoom in"]:
                page.get_by_role("button", name=step).click()
                boxes = label_boxes(page)
                frame = page.locator(".map").evaluate("map => map.getBoundingClientRect().toJSON()")
                assert len(boxes) > 3
                for box in boxes:
                    assert frame["left"] <= box["left"] < box["right"] <= frame["right"]
                    assert frame["top"] <= box["top"] < box["bottom"] <= frame["bottom"]
                for a, b in combinations(boxes, 2):
                    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
                    down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
                    assert across <= 0 or down <= 0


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


def test_markup_in_a_document_is_shown_as_text(page, tmp_path):
    markup = '<img src="/x.png" onerror="throw 1"> ![](/y.png) *ST康美* 增长3~5倍，下降2~4成 &amp; $x$'
    rows = [
        {"title": markup, "text": f"{markup}\n{story.text}", "url": "javascript:throw 1"}
        for story in sample.articles()[:30]
    ]
    (tmp_path / "markup.jsonl").write_text("\n".join(map(json.dumps, rows)))
    project = Project(tmp_path / "project")
    project.add([tmp_path / "markup.jsonl"])
    project.build()
    with app(project.folder) as address:
        page.goto(address)
        page.locator(".label").first.click()
        expect(page.locator(".entry .title").first).to_have_text(markup)
        page.locator(".entry").first.click()
        reader = page.get_by_role("article")
        expect(reader.get_by_role("heading")).to_have_text(markup)
        expect(reader.locator(".text p").first).to_have_text(markup)
        expect(reader.get_by_role("link")).to_have_count(0)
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
