"""Follow docs/guide.zh.md in a browser, from an empty home folder, and retake its pictures.

python -m benchmarks.guide_pictures

It needs chromium on the path, and Chinese fonts. Afterwards, check the guide's figures against the pictures.
"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from benchmarks.screenshot import browsing

PICTURES = Path(__file__).parents[1] / "docs" / "guide"
BUILD_MS = 300_000
SETTLING_MS = 1500
HOME_FOLDER = r"C:\Users\你的用户名\citu-projects"
"""Shown in place of the temporary folder."""


class Walk:
    def __init__(self, page: Page, address: str, downloads: Path) -> None:
        self.page, self.address, self.downloads = page, address, downloads
        self.sheet = page.locator(".sheet")

    def home(self) -> None:
        self.page.goto(self.address)
        self.page.get_by_text("新项目保存在").evaluate(
            "(line, folder) => { line.textContent = `新项目保存在 ${folder}` }", HOME_FOLDER
        )
        self.picture("home", height=350)

    def papers(self) -> None:
        self.project("文献题录", "文献综述")
        self.page.locator(".label").filter(has_text="古籍保护").first.click()
        self.picture("map")
        self.page.get_by_role("link", name="全部区域").first.click()
        self.tool("交叉表")
        self.picture("years", height=450)
        self.tool("时间线")
        self.press("突现词")
        self.picture("bursts")

    def reviews(self) -> None:
        self.project("顾客评论", "顾客意见")
        self.tool("交叉表")
        self.sheet.get_by_label("列", exact=True).select_option(label="评价")
        self.press("对比其中两列")
        self.picture("ratings")
        self.tool("我的主题")
        for name, words in (("配送超时", "太慢、超时、迟到、小时"), ("价格偏高", "涨价、太贵、不划算")):
            self.press("新建主题")
            self.sheet.get_by_label("名称").fill(name)
            self.sheet.get_by_label("搜索词").fill(words)
            self.press("保存")
        self.picture("themes")

    def reports(self) -> None:
        self.project("历年报告", "历年报告")
        self.tool("时间线")
        self.press("短语")
        self.sheet.get_by_role("textbox").fill("产能建设、海外市场、数字化转型")
        self.page.keyboard.press("Enter")
        self.sheet.get_by_label("数字").select_option(label="比例")
        self.picture("timeline")
        self.press("关闭")
        self.page.get_by_placeholder("搜索文档").fill("工业机器人")
        self.page.keyboard.press("Enter")
        self.page.get_by_text("逐处列出").click()
        self.picture("mentions")

    def project(self, file: str, name: str) -> None:
        self.page.goto(self.address)
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name=file).first.click()
        download.value.save_as(saved := self.downloads / download.value.suggested_filename)
        self.page.get_by_label("项目名称").fill(name)
        self.press("新建项目")
        with self.page.expect_file_chooser() as chooser:
            self.press("选择文件")
        chooser.value.set_files(saved)
        self.page.locator(".label span").first.wait_for(timeout=BUILD_MS)
        self.press("关闭提示")

    def tool(self, name: str) -> None:
        self.press("工具")
        self.page.locator(".tool-menu").get_by_role("button", name=name).click()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name, exact=True).click()

    def picture(self, name: str, height: int = 650) -> None:
        """Save the top of the window, with a palette, which makes the file a third as large."""
        self.page.mouse.move(0, 0)
        self.page.wait_for_load_state("networkidle")
        self.page.wait_for_timeout(SETTLING_MS)
        image = Image.open(BytesIO(self.page.screenshot(animations="disabled"))).convert("RGB")
        image = image.crop((0, 0, image.width, height)).quantize(dither=Image.Dither.NONE)
        image.save(PICTURES / f"{name}.png", optimize=True)


def main() -> None:
    with (
        TemporaryDirectory() as scratch,
        browsing("home", CITU_HOME=f"{scratch}/home", CITU_PROJECTS=f"{scratch}/projects") as (
            browser,
            address,
        ),
    ):
        page = browser.new_page(
            viewport={"width": 1200, "height": 650}, locale="zh-CN", reduced_motion="reduce"
        )
        walk = Walk(page, address, Path(scratch))
        for part in (walk.home, walk.papers, walk.reviews, walk.reports):
            part()


if __name__ == "__main__":
    main()
