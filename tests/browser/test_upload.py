import csv
import io

from playwright.sync_api import expect

from citu import sample


def test_files_are_uploaded_asked_about_and_mapped(page, address):
    stories = list(sample.articles())[:12]
    table = io.StringIO()
    rows = ([f"<b>{story.title}，请问详情？", story.text, "03/05/2024"] for story in stories)
    csv.writer(table).writerows([["来信", "答复", "日期"], *rows])
    files = {"问答 表.csv": table.getvalue().encode("gb18030"), "坏.jsonl": b'{"text": "cut'}

    def choose(button, files):
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name=button).click()
        chooser.value.set_files(
            [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
        )

    page.goto(address)
    choose("Choose files", files)
    expect(page.get_by_text("line 1: it is not JSON")).to_be_visible()
    expect(page.get_by_role("cell", name=f"<b>{stories[0].title}")).to_be_visible()
    page.mouse.move(720, 400)
    page.mouse.wheel(0, 2000)
    expect(page.get_by_text("line 1: it is not JSON")).to_be_in_viewport()
    page.get_by_role("button", name="答复").click()
    page.get_by_role("button", name="Day/month/year").click()
    expect(page.get_by_text("12 changed")).to_be_visible()
    page.get_by_role("button", name="Map what was added").click()
    expect(page.get_by_role("heading", name="12 documents in")).to_be_visible(timeout=120_000)

    page.get_by_role("button", name="中文").click()
    page.get_by_role("button", name="添加网站或文件").click()
    choose("选择文件", {"坏.jsonl": files["坏.jsonl"]})
    expect(page.get_by_text("第 1 行：不是 JSON，或内容不完整")).to_be_visible()
