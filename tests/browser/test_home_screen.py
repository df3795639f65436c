"""From an empty home folder to two projects and a removed source, in Chinese."""

import shutil
import socket

import pytest
from playwright.sync_api import expect

from citu import Home
from citu.sample import practice
from citu.store import builds, locks
from tests.browser.servers import serving
from tests.browser.test_upload import choose
from tests.citu.test_sources import PLAIN, SECRETS, table, traces

BUILD = 180_000


@pytest.fixture
def home(page, tmp_path, monkeypatch):
    monkeypatch.setenv("CITU_PROJECTS", str(tmp_path / "项目"))
    for listed in Home():  # those of other tests
        Home().forget(listed.folder)
    with serving(["citu", "home", "--no-browser", "--port", 0], cwd=tmp_path) as address:
        page.goto(address)
        page.get_by_role("button", name="中文").click()
        yield Home()


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def create(page, name):
    page.get_by_label("项目名称").fill(name)
    press(page, "新建项目")
    expect(page.get_by_label("起始网址", exact=True)).to_be_visible()


def test_a_file_to_practise_on_is_downloaded(page, home):
    with page.expect_download() as download:
        page.get_by_role("link", name="顾客评论").click()
    assert download.value.suggested_filename == "虚构评论.csv"
    assert download.value.path().read_bytes() == practice.reviews()


def test_a_source_is_added_removed_brought_back_and_deleted_for_good(page, home):
    def expect_mapped(documents):
        expect(page.get_by_role("heading", name=f"{documents} 篇文档，")).to_be_visible(timeout=BUILD)
        expect(page.get_by_role("progressbar")).to_be_hidden(timeout=BUILD)

    create(page, "热线")
    choose(page, "选择文件", {"新闻.csv": table(PLAIN), "秘密.csv": table(SECRETS)})
    expect_mapped(74)
    expect(page.locator(".uploaded")).to_contain_text("秘密.csv：新增 14 篇")
    press(page, "来源")
    secret = page.get_by_role("listitem", name="秘密.csv")
    for action, documents in (("移除", 60), ("撤销移除", 74), ("移除", 60)):
        press(secret, action)
        expect_mapped(documents)
    press(secret, "彻底删除")
    press(page.get_by_role("dialog"), "彻底删除")
    expect(secret).to_be_hidden()
    expect_mapped(60)
    assert traces(home.folder) == []

    press(page, "重新读取或改选列")
    page.get_by_label("标题列").select_option(label="无")
    expect(page.get_by_text("更新 60 篇")).to_be_visible()
    press(page, "返回地图")
    press(page, "工具")
    press(page, "绘图设置")
    expect(page.get_by_label("每个点代表")).to_be_enabled()
    page.get_by_label("区域数").fill("3")
    page.get_by_label("停用词").fill("澜川，记者\n表示")
    press(page, "保存并绘图")
    expect(page.get_by_role("heading", name="3 个区域")).to_be_visible(timeout=BUILD)
    assert home.open(home.folder / "热线").settings().stop_words == ["澜川", "记者", "表示"]


def test_no_error_is_shown_while_a_slow_deletion_leaves_the_project_without_a_map(page, home):
    create(page, "热线")
    choose(page, "选择文件", {"新闻.csv": table(PLAIN), "秘密.csv": table(SECRETS)})
    expect(page.get_by_role("heading", name="74 篇文档，")).to_be_visible(timeout=BUILD)
    press(page, "来源")
    secret, held, refused = page.get_by_role("listitem", name="秘密.csv"), [], []
    press(secret, "移除")
    page.route(lambda url: "api/erase-source" in url, lambda route: held.append(route))
    page.on("response", lambda response: response.status >= 400 and refused.append(response.url))
    press(secret, "彻底删除")
    press(page.get_by_role("dialog"), "彻底删除")
    with locks.idle(folder := home.folder / "热线"):  # as while a large database is wiped
        shutil.rmtree(folder / builds.FOLDER, ignore_errors=True)
        expect(page.locator(".exploring")).to_have_count(0)
        page.wait_for_event("response", lambda response: "api/state" in response.url)
    held[0].continue_()
    expect(secret).to_be_hidden()
    expect(page.get_by_role("heading", name="60 篇文档，")).to_be_visible(timeout=BUILD)
    assert refused == []


def test_a_mistyped_address_is_removed_with_its_complaint(page, home):
    create(page, "网站")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        page.get_by_label("起始网址", exact=True).fill(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        press(page, "抓取并绘图")
        expect(page.get_by_role("alert")).to_contain_text("127.0.0.1", timeout=BUILD)
    press(page, "来源")
    expect(page.get_by_role("alert")).to_be_hidden()
    press(page, "移除")
    expect(page.get_by_text("已移除")).to_be_visible()
    page.reload()
    expect(page.get_by_label("起始网址", exact=True)).to_be_visible()
    expect(page.locator(".notice:visible")).to_have_count(0)


def test_projects_are_renamed_backed_up_restored_and_deleted_and_citu_is_quit(page, home):
    create(page, "甲")
    other = page.context.new_page()
    other.goto(page.url)
    page.get_by_role("link", name="全部项目").click()
    press(page, "重命名")
    page.get_by_role("dialog").get_by_label("项目名称").fill("<b>乙</b>")
    page.keyboard.press("Enter")
    expect(other.locator(".project")).to_have_text("<b>乙</b>")
    with page.expect_download() as download:
        press(page, "备份")
    assert download.value.suggested_filename.startswith("_b_乙__b_ 20")
    choose(page, "从备份恢复", {"假.citu": b"PK"})
    expect(page.get_by_role("status")).to_contain_text("已损坏")
    choose(page, "从备份恢复", {"真.citu": download.value.path().read_bytes()})
    expect(page.get_by_role("status")).to_have_text("已恢复为“<b>乙</b> (2)”。")

    press(page.get_by_role("listitem").filter(has_not_text="(2)"), "删除")
    press(page, "删除项目")
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(other.get_by_role("alert")).to_contain_text("已被移动或删除")
    assert [folder.name for folder in home.folder.iterdir()] == ["_b_乙__b_ (2)"]
    press(page, "退出 citu")
    expect(page.get_by_role("heading", name="citu 已退出")).to_be_visible()
    expect(other.get_by_role("alert")).to_contain_text("已停止运行")
