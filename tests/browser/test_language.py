"""Chinese and English: every string has both, and every page follows the browser and the switch."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import citu

PACKAGE = Path(citu.__file__).parent
HAN = re.compile("[一-鿿]")
NAMES = re.compile(r"citu( map FOLDER)?|Shift\+Enter|EN|新 project")
"""What stays in Latin letters on a Chinese page."""

# Each string by its path. A function's source stands for its text.
FLATTEN = """async (files) => {
  for (const file of files) await import(`/citu/web/${file}`);
  const flat = (value, path) => typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => flat(inner, `${path}.${key}`))
    : [[path, typeof value, String(value)]];
  const { translations } = await import("/citu/web/language.js");
  return translations.map(({ en, zh }) => [flat(en, ""), flat(zh, "")]);
}"""


@pytest.fixture
def chinese(page):
    page.add_init_script("Object.defineProperty(navigator, 'languages', { value: ['fr', 'zh-TW', 'en'] })")


def test_no_string_lacks_a_translation(page, address):
    page.goto(f"{address}/citu/web/language.js")
    web = PACKAGE / "web"
    files = [file.relative_to(web).as_posix() for file in web.rglob("*strings.js")]
    pairs = page.evaluate(FLATTEN, files)
    assert len(pairs) >= len(files)
    for english, chinese in pairs:
        assert sorted(entry[:2] for entry in english) == sorted(entry[:2] for entry in chinese)
        left = [
            path for path, _, text in chinese if re.search("[a-z]+ [a-z]+", text) and not HAN.search(text)
        ]
        plain = [text for _, kind, text in chinese if kind == "string" and re.fullmatch("[A-Z][a-z]+", text)]
        assert left + plain == []


def test_the_first_screen_and_its_errors_follow_the_browser(page, address, chinese):
    page.goto(address)
    page.get_by_text("选项", exact=True).click()
    assert not re.search("[A-Za-z]", NAMES.sub("", page.locator(".citu").inner_text()))
    page.get_by_label("起始网址", exact=True).fill("ftp://$1")
    page.get_by_role("button", name="抓取并绘图").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile(r"ftp://\$1.*不是网址"))


def test_the_switch_keeps_the_place_and_holds_on_every_page(page, visit, sample_project):
    region = sample_project.atlas().children()[0]
    visit(sample_project, f"?region={region.id}")
    page.get_by_role("button", name="中文").click()
    expect(page.get_by_text(f"{region.size} 篇文档，最典型的在前")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.route(
        "**/api/trial*", lambda route: route.fulfill(json={"waiting": True})
    )  # spares the methods' work
    page.goto(page.url.split("?")[0] + "citu/web/experiment.html")
    expect(page.get_by_role("link", name="返回地图")).to_be_visible()
    page.get_by_role("button", name="EN", exact=True).click()
    expect(page.get_by_role("link", name="Back to the map")).to_be_visible()
