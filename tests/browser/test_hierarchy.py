"""Opening regions into their parts, and coming back."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from citu import BuildSettings, Project, sample
from tests.browser.looking import assert_labels_clear, label_boxes, label_names, pixel


@pytest.fixture(scope="module")
def deep(tmp_path_factory):
    """A map of three levels or more, from the sample's sentences shuffled within each topic."""
    sentences = {}
    for story in sample.articles():
        sentences.setdefault(story.topic, []).extend(re.findall(r"[^。\n]+。", story.text))
    draw = random.Random(0).sample
    texts = ["".join(draw(pool, 4)) for pool in sentences.values() for _ in range(1200 // len(sentences))]
    file = tmp_path_factory.mktemp("deep") / "deep.jsonl"
    file.write_text(
        "\n".join(json.dumps({"title": f"第{n}篇", "text": text}) for n, text in enumerate(texts))
    )
    project = Project(file.parent / "project")
    project.add([file])
    project.build(BuildSettings(regions=2))
    return project


@pytest.fixture(scope="module")
def descent(deep):
    """The largest region of each level, each inside the last."""
    atlas, path = deep.atlas(), []
    while children := atlas.children(path[-1].id if path else None):
        path.append(max(children, key=lambda region: region.size))
    assert len(path) >= 3
    return path


def expect_to_be_at(page, path):
    steps = page.get_by_role("navigation", name="Where you are").get_by_role("link")
    expect(steps).to_have_text(["All regions", *(region.label_parts[0] for region in path)])
    expect(page.locator(".panel h2")).to_have_text([region.label for region in path[-1:]])
    expect(page.locator(".tree [aria-current=true] .phrases")).to_have_text([r.label for r in path[-1:]])


def test_drilling_down_and_back(page, visit, deep, descent):
    page.emulate_media(reduced_motion="no-preference")
    atlas = visit(deep)
    whole = label_boxes(page)
    assert label_names(page) == {region.label for region in atlas.children(None)}
    for depth, region in enumerate(descent, 1):
        page.get_by_role("button", name=region.label, exact=True).click()
        expect_to_be_at(page, descent[:depth])
        expect(page.locator(".entry .title").first).to_have_text(atlas.entries(region.id)[0].title)
        assert {part.label for part in atlas.children(region.id)} <= label_names(page)

    page.keyboard.press("Escape")
    expect_to_be_at(page, descent[:-1])
    page.go_back()
    expect_to_be_at(page, descent)
    page.get_by_role("navigation").get_by_role("link").nth(1).click()
    expect_to_be_at(page, descent[:1])
    page.get_by_role("link", name="All regions").click()
    expect_to_be_at(page, [])
    assert label_boxes(page) == whole


def test_zooming_alone_opens_regions_and_closes_them(page, visit, deep, descent):
    atlas = visit(deep)
    top = label_names(page)
    page.mouse.move(*pixel(page, atlas, *descent[1].label_point))
    page.mouse.wheel(0, -800)
    expect(page.get_by_role("button", name=descent[2].label, exact=True)).to_be_attached()
    assert label_names(page) & {part.label for part in atlas.children(descent[1].id)}
    expect_to_be_at(page, [])
    page.get_by_role("button", name="Show the whole map").click()
    assert label_names(page) == top


def test_two_levels_come_first_and_an_address_or_the_tree_leads_deeper(page, visit, deep, descent):
    with page.expect_response("**/api/map?*") as first:
        atlas = visit(deep)
    tops = {region.id for region in atlas.children(None)}
    assert {region["parent"] for region in first.value.json()["regions"]} == {None, *tops}

    for region in descent[:-1]:
        page.get_by_role("button", name=f"Sub-regions of {region.label}", exact=True).click()
    page.locator(f".tree a[href='?region={descent[-1].id}']").click()
    expect_to_be_at(page, descent)
    page.goto(page.url.partition("?")[0] + f"?doc={atlas.entries(descent[-1].id)[0].id}")
    expect_to_be_at(page, descent)
    assert descent[-1].label in label_names(page)


def test_a_region_whose_dots_were_left_out_gets_them_when_opened(page, visit, deep, descent):
    """As on a map too large to send whole."""

    def without_dots(route):
        route.fulfill(json=route.fetch().json() | {"dots": {"id": [], "x": [], "y": []}})

    page.route("**/api/map?*", without_dots)
    atlas = visit(deep, f"?region={descent[1].id}")
    expect_to_be_at(page, descent[:2])
    page.add_style_tag(content=".labels { visibility: hidden }")
    for x in range(300, 800, 5):
        page.mouse.move(x, 450)
        if page.locator(".map.on-dot").count():
            break
    assert page.get_by_role("tooltip").inner_text() in {dot.title for dot in atlas.dots(descent[0].id)}


def test_the_panel_says_why_a_region_has_its_label_and_leads_to_its_neighbours(page, visit, deep, descent):
    parent, region = descent[:2]
    atlas = visit(deep, f"?region={region.id}")
    page.get_by_text("Why this label").click()
    expect(page.get_by_role("rowheader")).to_have_text([evidence.phrase for evidence in region.evidence])
    lead = region.evidence[0]
    here, around = page.get_by_role("row").nth(1).get_by_role("cell").all()
    assert here.get_attribute("title") == f"{lead.inside} of {region.size} documents"
    assert around.get_attribute("title") == f"{lead.outside} of {parent.size - region.size:,} documents"
    with page.expect_download() as download:
        page.locator(".profile").get_by_role("button", name="Save as SVG").click()
    assert "The share of documents" in download.value.path().read_text(encoding="utf-8")

    expect(page.locator(".profile a:not(.phrase)")).to_have_count(len(region.neighbours))
    neighbour = atlas.region(region.neighbours[0])
    page.locator(".profile").get_by_title(neighbour.label, exact=True).click()
    expect_to_be_at(page, [parent, neighbour])


@pytest.mark.parametrize(("width", "height"), [(2400, 1300), (360, 700)])
def test_labels_stay_clear_at_every_level(page, visit, deep, descent, width, height):
    page.set_viewport_size({"width": width, "height": height})
    visit(deep)
    for _ in range(5):
        assert_labels_clear(page, at_least=1)
        page.get_by_role("button", name="Zoom in").click()
    page.get_by_role("button", name="Show the whole map").click()
    for depth, region in enumerate(descent, 1):
        page.get_by_role("button", name=region.label, exact=True).click()
        expect_to_be_at(page, descent[:depth])
        assert_labels_clear(page, at_least=2)
