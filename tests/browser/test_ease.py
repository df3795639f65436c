"""Nothing gets in the way of reading: the user's place, the focus, the room, clutter and the input method."""

import shutil

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from citu import Project, Selection
from tests.browser.looking import label_boxes
from tests.browser.pressing import open_tool, press, search
from tests.browser.test_upload import choose
from tests.citu.test_search import add

LAPTOP, PHONE = {"width": 1366, "height": 650}, {"width": 390, "height": 700}
PROSE = "𠮷田说，*ST康美增长3~5倍，且a<b。"
FILLER = "\n".join(f"第{number}段只是铺垫，讲的是天气和收成。" for number in range(60))
SCRAPED = f"<!--repaste.body.begin-->\n\n**央视网消息**（新闻联播）：{PROSE}\n{FILLER}\n"
SCRAPED += f"**鲸落**在这里。\n{FILLER}\n（责任编辑：王五）"
NAME = "应习近平邀请"
COVERED = """(scope) => [...scope.querySelectorAll("button")].filter((button) => {
    if (!button.checkVisibility({ visibilityProperty: true })) return false;
    const { x, y, width, height } = button.getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((button) => button.textContent)"""


@pytest.fixture(scope="module")
def built(sample_project, tmp_path_factory):
    project = Project(shutil.copytree(sample_project.folder, tmp_path_factory.mktemp("ease") / "project"))
    add(project, [{"id": "scraped", "title": "一篇旧闻", "text": SCRAPED, "date": "2031-03-05"}])
    project.corrections.rename_region(project.build().children()[-1].id, NAME)
    return project


@pytest.fixture(scope="module")
def exported(built):
    built.export(file := built.folder.parent / "page.html")
    return file.as_uri()


@pytest.fixture(params=["app", "exported"])
def show(request, page, visit, built, exported):
    def show(query="", size=LAPTOP):
        page.set_viewport_size(size)
        if request.param == "app":
            visit(built, query)
        else:
            page.goto(exported + query)
        page.locator(".label span").first.wait_for(state="attached")

    return show


def top(locator):
    return locator.evaluate("node => node.getBoundingClientRect().top")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_list_has_room_and_keeps_its_place_while_a_document_opens_and_closes(page, show, built, size):
    show(f"?region={built.atlas().children()[0].id}", size)
    for rows in (".panel", ".hits"):
        row = page.locator(f"{rows} .entry").nth(12)
        row.evaluate("row => row.scrollIntoView({ block: 'center' })")
        before = top(row)
        assert page.locator(f"{rows} .scroll").bounding_box()["height"] > 250
        row.locator(".title").click()
        expect(page.locator(".reader .text")).to_be_visible()
        assert page.get_by_role("article").bounding_box()["height"] > 550
        assert top(row) == before
        page.locator(".reader .sign").click()
        expect(row).to_be_focused()
        assert top(row) == before
        search(page, "的")
    press(page, "Filter")
    expect(page.get_by_label("From", exact=True)).to_be_visible()
    assert page.locator(".hits .scroll").bounding_box()["height"] > 250


def test_the_reader_opens_at_the_match_and_shows_clutter_only_on_request(page, show):
    show("?q=一篇旧闻")
    expect(page.locator(".hit .opening")).to_have_text(f"{PROSE} {' '.join(FILLER.split())}"[:90] + "…")
    search(page, "鲸落")
    expect(page.locator(".hit .opening")).to_contain_text("收成。 鲸落在这里。")
    page.locator(".hit").click()
    lines = page.locator(".reader .text p")
    expect(lines).to_have_text([PROSE, *FILLER.split(), "鲸落在这里。", *FILLER.split()])
    expect(lines.filter(has_text="鲸落")).to_be_in_viewport(ratio=1)
    press(page, "Show the text as it is stored")
    expect(lines).to_have_text([line for line in SCRAPED.split("\n") if line])

    search(page, "王五")
    expect(page.locator(".hit .opening")).to_contain_text("（责任编辑：王五）")
    page.locator(".hit").click()
    expect(lines.last).to_have_text("（责任编辑：王五）")
    expect(lines.last).to_be_in_viewport()


def test_a_mention_is_read_at_its_exact_place_beyond_the_clutter(page, visit, built):
    visit(built, "?q=康美")
    page.get_by_label("Every mention").check()
    expect(page.locator(".mention > span").first).to_have_text("𠮷田说，*ST")
    page.locator(".mention").click()
    expect(page.locator(".reader .stretch")).to_have_text("康美")


def test_one_key_leads_from_a_region_to_its_first_document_one_to_its_text_and_two_back(page, show, built):
    show()
    region = built.atlas().children()[0]
    first = page.locator(f".entry[data-id='{built.atlas().entries(region.id)[0].id}']")
    for way_in in (
        page.locator(".legend", has_text=region.label),
        page.get_by_label(region.label, exact=True),
    ):
        way_in.focus()
        steps = [("Enter", first), ("ArrowDown", page.locator(".entry").nth(1)), ("ArrowUp", first)]
        for key, reached in [
            *steps,
            ("Enter", page.get_by_role("article")),
            ("Escape", first),
            ("Escape", way_in),
        ]:
            page.keyboard.press(key)
            expect(reached).to_be_focused()
    search(page, "医院")
    page.locator(".hit").first.wait_for()
    page.keyboard.press("ArrowDown")
    expect(page.locator(".hit").first).to_be_focused()


def test_hits_out_of_view_are_signed_and_one_press_shows_them(page, show):
    show("?q=医院")
    sign = page.get_by_role("button", name="Show hits out of view")
    page.locator(".hit").first.wait_for()
    label_boxes(page)
    expect(sign).to_be_hidden()
    for _ in range(4):
        press(page, "Zoom in")
    sign.click()
    expect(sign).to_be_hidden()


def test_a_correction_keeps_the_zoom_and_the_place_in_the_list(page, visit, built):
    region = built.atlas().children()[0]
    visit(built, f"?region={region.id}")
    row = page.locator(".entry").nth(12)
    row.evaluate("row => row.scrollIntoView({ block: 'center' })")
    press(page, "Zoom in")

    def others():
        return {box["name"]: (box["x"], box["y"]) for box in label_boxes(page) if box["name"] != region.label}

    labels, place = others(), top(row)
    press(page.locator(".panel"), "Correct…")
    page.locator(".sheet").get_by_label("Name").fill("改名")
    page.keyboard.press("Enter")
    expect(page.locator(".panel h2")).to_have_text("改名")
    assert labels and labels.items() <= others().items()
    expect(row).to_be_in_viewport()
    assert top(row) == pytest.approx(place, abs=1)


def test_a_label_breaks_only_between_words(page, show):
    show()
    seen = set()
    for width in range(300, 760, 40):
        page.set_viewport_size({"width": width, "height": 500})
        label_boxes(page)
        seen.add(tuple(page.get_by_label(NAME, exact=True).locator("span").all_text_contents()))
    assert seen == {(NAME,), ("应习近平", "邀请")}


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_no_panel_covers_a_button(page, visit, built, size):
    page.set_viewport_size(size)
    visit(built, "?q=医院")
    expect(page.get_by_role("button", name="See what is new")).to_be_visible()
    for show in (
        lambda: open_tool(page, "Timeline"),
        lambda: press(page, "Sources"),
        lambda: open_tool(page, "Export"),
    ):
        show()
        expect(page.locator(".sheet:visible, .sources:visible")).to_have_count(1)
        for scope in page.locator(".bar, .notice, .strip, .search").all():
            assert scope.evaluate(COVERED) == []


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_column_picker_shows_every_column(page, address, size):
    names = [f"第{number}个问题的回答" for number in range(12)]
    rows = [
        names,
        *([f"这是第{row}个人写下的第{n}条意见，写得很长。" for n in range(12)] for row in range(5)),
    ]
    page.set_viewport_size(size)
    page.goto(address)
    choose(page, "Choose files", {"问卷.csv": "\n".join(map(",".join, rows)).encode()})
    buttons = page.locator(".preview button")
    expect(buttons).to_have_text(names)
    frame = page.locator(".preview").bounding_box()
    for box in (button.bounding_box() for button in buttons.all()):
        assert (
            0
            <= frame["x"]
            <= box["x"]
            < box["x"] + box["width"]
            <= frame["x"] + frame["width"]
            <= size["width"]
        )


def accept_composition(page, field, order):
    """Type 汽车 in an input method, and accept it with Enter."""
    field.focus()
    session = page.context.new_cdp_session(page)
    enter = {"type": "keyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229, "text": "\r"}
    steps = [("Input.dispatchKeyEvent", enter), ("Input.insertText", {"text": "汽车"})]
    session.send("Input.imeSetComposition", {"text": "qiche", "selectionStart": 5, "selectionEnd": 5})
    for step in reversed(steps) if order == "safari" else steps:
        session.send(*step)
    expect(field).to_have_value("汽车")


@pytest.mark.parametrize("order", ["chromium", "safari"])
def test_enter_in_an_input_method_starts_no_search(page, show, order):
    show()
    accept_composition(page, page.get_by_role("searchbox"), order)
    assert "q=" not in page.url
    page.keyboard.press("Enter")
    assert Selection.from_url(page.url.partition("?")[2]) == Selection("汽车")


@pytest.mark.parametrize("order", ["chromium", "safari"])
def test_enter_in_an_input_method_submits_no_form(page, visit, built, order):
    visit(built, f"?region={built.atlas().children()[0].id}")
    sent = []
    page.on(
        "request", lambda request: request.url.endswith(("/correct", "/start")) and sent.append(request.url)
    )
    press(page.locator(".panel"), "Correct…")
    name = page.locator(".sheet").get_by_label("Name")
    name.clear()
    accept_composition(page, name, order)
    page.locator(".bar button", has_text="Add").click()
    accept_composition(page, page.locator(".start textarea").first, order)
    assert sent == []


def test_a_filter_takes_dates_as_files_have_them(page, show):
    show()
    press(page, "Filter")
    since = page.get_by_label("From", exact=True)
    for typed, read in {"2031-3": "2031-03", "2031/3/5": "2031-03-05", "２０３１年２月": "2031-02"}.items():
        since.fill(typed)
        since.press("Enter")
        expect(page.locator(".chips")).to_have_text(f"From {read}")
        expect(page.locator(".hit .title")).to_have_text(["一篇旧闻"])
    since.fill("2031-13")
    since.press("Enter")
    message = "“2031-13” is not a date. Write the year first, as in 2024, 2024-3 or 2024/3/5."
    expect(since).to_have_js_property("validationMessage", message)


def test_the_chinese_app_saves_chinese_workbooks(page, visit, built):
    page.add_init_script("localStorage.setItem('citu-language', 'zh')")
    visit(built)
    for tool, name, sheets in (
        ("导出", ".xlsx", ["区域", "关键短语", "文档"]),
        ("交叉表", "XLSX", ["表格", "说明"]),
    ):
        press(page, "工具")
        press(page.locator(".tool-menu"), tool)
        page.locator(".sheet :is(td, .exporting)").first.wait_for()
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        with download.value.path().open("rb") as file:
            assert CalamineWorkbook.from_filelike(file).sheet_names == sheets
