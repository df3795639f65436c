import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from urllib.request import Request, urlopen

from playwright.sync_api import expect

from citu import sample
from citu.ui import secret
from tests.citu.test_adding import stored
from tests.citu.test_archives import zipped
from tests.citu.test_columns import DAYS, LATER, TEXTS, TITLES, export, fields
from tests.citu.test_keeping_texts import letters


def choose(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files([{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()])


def test_files_are_uploaded_asked_about_and_mapped(page, address):
    stories = list(sample.articles())[:12]
    table = io.StringIO()
    rows = ([f"<b>{story.title}，请问详情？", story.text, "03/05/2024"] for story in stories)
    csv.writer(table).writerows([["来信", "答复", "日期"], *rows])
    files = {"问答 表.csv": table.getvalue().encode("gb18030"), "坏.jsonl": b'{"text": "cut'}

    page.goto(address)
    choose(page, "Choose files", files)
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
    choose(page, "选择文件", {"坏.jsonl": files["坏.jsonl"]})
    expect(page.get_by_text("第 1 行：不是 JSON，或内容不完整")).to_be_visible()


def test_each_file_in_an_archive_gets_its_own_question_and_answer(page, address, project):
    members = {"甲.csv": letters(2), "乙.csv": letters(4).replace(b"/2024", b"/2023")}
    page.goto(address)
    choose(page, "Choose files", {"信.zip": zipped(members)})
    page.get_by_role("group", name="甲.csv: it is unclear").get_by_role("button", name="问题").click()
    page.get_by_role("group", name="甲.csv: row 2").get_by_role("button", name="Day/month/year").click()
    expect(page.get_by_text("2 changed")).to_be_visible()
    page.get_by_role("group", name="乙.csv: it is unclear").get_by_role("button", name="答复").click()
    expect(page.get_by_text("4 documents added")).to_be_visible()
    found = [(d.source, "问题" in d.columns, d.date) for d in stored(project)]
    assert found == [
        ("甲.csv", False, "2024-05-01"),
        ("甲.csv", False, "2024-05-02"),
        *[("乙.csv", True, None)] * 4,
    ]


def test_the_preview_shows_the_title_and_date_columns_and_takes_others(page, address, project):
    page.goto(address)
    choose(
        page, "Choose files", {"热线.csv": export("诉求主题=title 诉求内容=text 受理时间=day 办结时间=later")}
    )
    expect(page.get_by_role("button", name="诉求内容")).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_label("Title column")).to_have_value("诉求主题")
    assert fields(stored(project)) == [TEXTS, TITLES, DAYS]
    page.get_by_label("Date column").select_option("办结时间")
    expect(page.get_by_text("the date from “办结时间”")).to_be_visible()
    page.get_by_label("Title column").select_option(label="None")
    expect(page.get_by_text("no title, the date from “办结时间”")).to_be_visible()
    assert fields(stored(project)) == [TEXTS, [""] * 4, LATER]


def test_pdf_files_that_are_uploaded_at_once_are_each_read_whole(page, address, project):
    stories = list(sample.articles())
    texts = [
        "".join(story.text for story in stories[start : start + 15]).replace("\n", "") for start in (0, 15)
    ]
    printed = []
    for text in texts:
        page.set_content(f"<html lang=zh><p>{text}")
        printed.append(page.pdf())

    def upload(number):
        headers = {"Cookie": "=".join(secret.cookie()), "Origin": address}
        with urlopen(
            Request(f"{address}/citu/api/upload?name={number}.pdf", printed[number % 2], headers)
        ) as reply:
            return json.load(reply)["added"]

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(upload, range(24))) == [1] * 24
    read = {document.title: document.text.replace("\n", "") for document in stored(project)}
    assert read == {str(number): texts[number % 2] for number in range(24)}


def test_the_way_on_stays_in_sight_on_a_small_screen(page, address):
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(address)
    table = export("诉求主题=title 诉求内容=text 受理时间=day 办结时间=later")
    choose(page, "Choose files", {"热线.csv": table, "信.csv": letters(4)})
    expect(page.get_by_role("button", name="答复")).to_be_enabled()
    expect(page.get_by_role("button", name="诉求内容")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Map what was added")).to_be_in_viewport(ratio=1)
