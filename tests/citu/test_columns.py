"""A table's text, title and date are found under the names that real exports give them, or chosen by the user."""

import io
import json

import pytest
from xlsxwriter import Workbook

from citu import Project
from citu.importers import ReadSettings
from citu.importers.tables.dates import read_date
from tests.citu.test_adding import stored
from tests.citu.test_adding_again import counts
from tests.citu.test_archives import zipped
from tests.citu.test_keeping_texts import as_released, table
from tests.citu.test_tables import as_xlsx, read

TITLES = ["老旧小区改造供水管网", "万亩茶园陆续开采", "图书馆夜间自习室开放", "湿地迎来首批越冬候鸟"]
TEXTS = [
    "青禾县今年将改造十八个老旧小区的供水管网，涉及居民四千六百户，工程预计在十月底前完工。",
    "云溪镇的万亩茶园本周陆续开采，清晨的山坡上到处是背着竹篓的采茶工，鲜叶收购价比去年略有上涨。",
    "县图书馆一楼的夜间自习室昨天正式开放，设有一百二十个座位，读者刷借书证即可进入，开放到晚上十一点。",
    "白鹭湾湿地近日迎来今年首批越冬候鸟，巡护员在浅滩上记录到小天鹅、豆雁等十一种水鸟，共约三千只。",
]
DAYS = ["2024-03-05", "2024-03-18", "2024-04-02", "2023-11-12"]
LATER = [f"2024-06-1{n}" for n in range(4)]
CELLS = {
    "text": TEXTS,
    "title": TITLES,
    "day": [f"{day} 10:21" for day in DAYS],
    "unix": [1709604000, 1710727200, 1712023200, 1699754400],
    "later": LATER,
    "reply": [f"您好，第{n}件已转交有关部门，请耐心等待。" for n in range(4)],
    "phone": [1380013800 + n for n in range(4)],
    "price": [2024.1, 1999, 2011.5, 2020],
    "packed": [20240301 + n for n in range(4)],
    "serial": [45000 + n for n in range(4)],
    "name": ["小禾", "云溪的风", "读书人老周", "观鸟爱好者阿白"],
    "place": ["青禾县老旧小区", "云溪镇的万亩茶园", "县图书馆一楼", "白鹭湾湿地"],
    "same": ["民生热线回顾"] * 4,
}


def export(layout, kind="csv", rows=slice(None)):
    """Write a table from pairs of a column's name and what it holds, such as 受理时间=day."""
    names, kinds = zip(*(pair.split("=") for pair in layout.split()), strict=True)
    cells = list(zip(*(CELLS[held] for held in kinds), strict=True))[rows]
    if kind == "jsonl":
        return "\n".join(json.dumps(dict(zip(names, row, strict=True))) for row in cells).encode()
    return as_xlsx(甲=[names, *cells]) if kind == "xlsx" else table(" ".join(names), cells)


def fields(documents):
    return [[getattr(document, name) for document in documents] for name in ("text", "title", "date")]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "p")


@pytest.mark.parametrize("kind", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize(
    ("layout", "is_titled", "is_dated"),
    [
        ("留言编号=packed 留言用户=name 留言标题=title 留言时间=day 留言详情=text", True, True),
        (
            "办结时间=later 诉求主题=title 诉求内容=text 答复内容=reply 受理时间=day 来电号码=phone",
            True,
            True,
        ),
        ("事发地址=place 事项=title 情况=text 收件=day", True, True),
        ("商品标题=title 评价内容=text 价格=price 追评时间=later 购买时间=day", False, True),
        ("时间=later 微博中文内容=text 微博发布时间=day", False, True),
        ("last_modify_ts=phone title=title desc=text update_time=later create_time=unix", True, True),
        ("user_created_at=later 视频标题=same content=text creationTime=day", False, True),
        ("出生日期=later 提交答卷时间=day 所用时间=price 您的建议=text", False, True),
        ("主题=same 诉求=text 诉求地址=reply user_review_time=day", False, True),
        ("year=price 正文=text 登记日期=day", False, True),
        ("内容=text 电话=phone 价格=price 订单号=packed 积分=serial 昵称=name 采集时间=later", False, False),
    ],
)
def test_columns_are_known_by_name_and_content(kind, layout, is_titled, is_dated):
    documents, problems = read(f"a.{kind}", export(layout, kind))
    assert fields(documents) == [TEXTS, TITLES if is_titled else [""] * 4, DAYS if is_dated else [None] * 4]
    assert [problem.loss for problem in problems] == ["nothing"]


def test_short_complaints_go_before_long_replies_and_titles_alone_are_documents():
    documents, _ = read("a.csv", export("诉求主题=same 诉求内容=title 答复内容=reply"))
    assert fields(documents)[:2] == [TITLES, CELLS["same"]]
    assert fields(read("a.csv", export("留言标题=title 留言时间=day"))[0]) == [[""] * 4, TITLES, DAYS]


def test_a_scrapers_comments_are_dated_by_create_time(citu, tmp_path):
    layout = (
        "comment_id=phone create_time=unix ip_location=place content=text nickname=name like_count=serial"
    )
    (tmp_path / "search_comments.csv").write_bytes(b"\xef\xbb\xbf" + export(layout))
    done = citu("add", "search_comments.csv")
    assert (done.returncode, done.stdout) == (0, "4 documents added.\n")
    assert "the text is taken from “content”, no title, the date from “create_time”" in done.stderr
    assert fields(stored(Project(tmp_path / "citu-project"))) == [TEXTS, [""] * 4, DAYS]
    done = citu("add", "search_comments.csv", "--title-column", "nickname", "--date-column", "none")
    assert "the title from “nickname”, no date" in done.stderr
    assert fields(stored(Project(tmp_path / "citu-project"))) == [TEXTS, CELLS["name"], [None] * 4]


@pytest.mark.parametrize(
    "again",
    [
        "\ufeff微博id,微博正文,发布时间",
        '\ufeff"微博id","微博正文","发布时间"',
        "三月微博\n微博ID,微博正文 ,发布时间,,",
        "微博id,微博正文,发布时间,点赞数",
    ],
)
def test_a_header_that_a_scraper_writes_again_is_no_row(again):
    rows = [f"Kx{n}aB9,{text},{day} 10:21" for n, (text, day) in enumerate(zip(TEXTS, DAYS, strict=True))]
    lines = ["\ufeff三月微博", "微博id,微博正文,发布时间", *rows[:2], again, *rows[2:]]
    documents, problems = read("1000001.csv", "\n".join(lines))
    assert (fields(documents), problems) == ([TEXTS, [""] * 4, DAYS], [])


def test_two_runs_of_a_weibo_scraper_in_one_file_give_their_posts_and_no_failure(citu, tmp_path):
    layout = "微博id=serial 微博正文=text 发布位置=place 发布时间=day 发布工具=same 点赞数=price"
    runs = (b"\xef\xbb\xbf" + export(layout, rows=rows) for rows in (slice(3), slice(3, None)))
    (tmp_path / "1000001.csv").write_bytes(b"".join(runs))
    done = citu("add", "1000001.csv")
    assert (done.returncode, done.stdout) == (0, "4 documents added.\n")
    assert fields(stored(Project(tmp_path / "citu-project"))) == [TEXTS, [""] * 4, DAYS]


def test_a_repeated_header_is_no_row_in_one_column_or_beside_a_row_count():
    for lines in (
        ["评论", TEXTS[0], "\ufeff评论", TEXTS[1]],
        [",评论", f"0,{TEXTS[0]}", "1,评论", f"2,{TEXTS[1]}"],
    ):
        assert fields(read("a.csv", "\n".join(lines))[0])[0] == TEXTS[:2]


def test_dates_as_excel_and_weibo_write_them():
    days = """5-Mar-24|05-MAR-24|5-3月-24|05Mar2024|5/Mar/2024|Tue Mar 05 18:00:00 +0800 2024|1709604000.0|2024-3-5 1
        |2024/3/5 9:
        |Tue Mar 05 18:00:00 CST 2024|Tue Mar  5 18:00:00 2024|Tue Mar 05 2024 18:00:00 GMT+0800"""
    assert {day: read_date(day) for day in days.split("|")} == dict.fromkeys(days.split("|"), "2024-03-05")


@pytest.mark.parametrize(
    ("cells", "months"),
    [
        ([2024.10], [10]),
        ([2024.11, 2024.10, 2024.01], [11, 10, 1]),
        (["2024.09", "2024.1"], [9, 10]),
        ([2024.1, 2024.2, 2024.9, 2024.10, 2024.11], [1, 2, 9, 10, 11]),
        ([2024.11, 2024.10, 2024.9], [11, 10, 9]),
        (["2024.10", "2024.1"], [10, 1]),
        ([2024.5, 2024.1, 2024.3, 2024.10, 2024.12], [5, None, 3, None, 12]),
    ],
)
def test_october_is_told_from_january_by_the_column_and_never_in_silence(cells, months):
    documents, problems = read("a.xlsx", as_xlsx(甲=[["正文", "日期"], *(["甲", cell] for cell in cells)]))
    assert [document.date for document in documents] == [month and f"2024-{month:02}" for month in months]
    assert "2024-01 or 2024-10" in problems[0].cause
    assert sum(problem.loss == "date" for problem in problems) == months.count(None)


def test_unread_dates_in_a_column_that_citu_picked_are_one_note(project):
    data = table("内容 受理时间", zip(TEXTS, ["03/05/2024", "04/05/2024", "待定", DAYS[0]], strict=True))
    report = project.upload("a.csv", data)
    assert (report.undated, "3 rows" in report.advice[1], "--date-order" in report.advice[1]) == (
        (),
        True,
        True,
    )
    assert counts(project.upload("a.csv", data, ReadSettings(date_order="dmy"))) == (0, 2, 2)


def test_a_note_beside_a_sheet_of_unusual_names_is_no_document():
    data = as_xlsx(说明=[["热线平台导出"]], 工单=[["诉求主题", "诉求详情"], *zip(TITLES, TEXTS, strict=True)])
    documents, notes = read("a.xlsx", data)
    assert (fields(documents)[0], notes[0].cause.code) == (TEXTS, "files.sheet_passed_over")


def test_a_hidden_sheet_is_named_and_passed_over():
    with Workbook(data := io.BytesIO(), {"in_memory": True}) as book:
        for name, text in zip(("公开", "草稿", "底稿"), TEXTS, strict=False):
            book.add_worksheet(name).write_column(0, 0, ["正文", text])
        book.worksheets()[1].hide()
        book.worksheets()[2].very_hidden()
        book.add_worksheet("空").hide()
    documents, notes = read("a.xlsx", data.getvalue())
    assert fields(documents)[0] == TEXTS[:1]
    assert [note.cause.arguments["name"] for note in notes] == ["草稿", "底稿"]


@pytest.mark.parametrize(
    "dates", ["受理时间=day 办结时间=later", "日期=day 办结时间=later", "日期=day 时间=later"]
)
def test_chosen_columns_replace_the_import_and_are_remembered(project, dates):
    def add(rows, **answers):
        data = export(f"标题=title 内容=text 地点=place {dates}", rows=slice(rows))
        return project.upload("a.csv", data, ReadSettings(**answers))

    assert counts(add(2)) == (2, 0, 0)
    assert counts(add(3, date_column="5")) == (1, 2, 0)
    assert counts(add(3, title_column="地点")) == (0, 3, 0)
    report = add(4)
    assert (counts(report), "as before" in report.advice[0]) == ((1, 0, 3), True)
    assert fields(stored(project)) == [TEXTS, CELLS["place"], LATER]
    assert counts(add(4, title_column="none", date_column="none")) == (0, 4, 0)
    assert counts(add(4)) == (0, 0, 4)
    assert fields(stored(project)) == [TEXTS, [""] * 4, [None] * 4]
    assert counts(add(4, title_column="标题", date_column="4")) == (0, 4, 0)
    assert fields(stored(project)) == [TEXTS, TITLES, DAYS]
    assert "no column 题目" in add(4, title_column="题目").problems[0]


def test_a_chosen_column_goes_to_the_sheets_and_members_that_have_it(project):
    first, second = (
        [["内容", "受理时间", "办结时间"], [TEXTS[0], DAYS[0], LATER[0]]],
        [
            ["内容", "发布时间", "回复时间"],
            [TEXTS[1], DAYS[1], LATER[1]],
        ],
    )
    members = {
        f"{n}.csv": table(" ".join(head), [[TEXTS[2 + n], *row[1:]]])
        for n, (head, row) in enumerate([first, second])
    }
    for name, data in {"a.xlsx": as_xlsx(甲=first, 乙=second), "a.zip": zipped(members)}.items():
        for column in ("办结时间", "回复时间"):
            assert project.upload(name, data, ReadSettings(date_column=column)).problems == ()
    assert fields(stored(project))[2] == LATER[:2] * 2


@pytest.mark.parametrize(
    ("layout", "as_it_was_read"),
    [
        ("留言标题=title 留言内容=text 留言时间=day", {"title_column": "none", "date_column": "none"}),
        (
            "留言标题=title 留言内容=text 时间=later 微博发布时间=day",
            {"title_column": "none", "date_column": "时间"},
        ),
    ],
)
def test_a_file_that_format_1_stored_gains_titles_and_dates_and_keeps_its_columns(
    project, layout, as_it_was_read
):
    project.upload("a.csv", export(layout, rows=slice(3)), ReadSettings(**as_it_was_read))
    before = stored(project)
    as_released(project)
    assert counts(project.upload("a.csv", export(layout))) == (1, 3, 0)
    after = stored(project)
    assert fields(after) == [TEXTS, TITLES, DAYS]
    for old, new in zip(before, after, strict=False):
        assert (new.id, old.columns.items() <= new.columns.items()) == (old.id, True)


def test_text_columns_that_were_joined_in_format_1_stay_joined(project):
    data = export("留言标题=title 留言详情=text 留言时间=day")
    project.upload("a.csv", data, ReadSettings(("留言标题", "留言详情"), date_column="none"))
    as_released(project)
    assert counts(project.upload("a.csv", data)) == (0, 4, 0)
    assert fields(stored(project)) == [list(map("{}\n{}".format, TITLES, TEXTS)), [""] * 4, DAYS]


def test_an_october_that_was_stored_as_january_is_corrected(project):
    def months(october):
        return as_xlsx(甲=[["正文", "日期"], *zip(TEXTS, [2024.09, october, 2024.11], strict=False)])

    project.upload("a.xlsx", months("2024-01"))
    assert counts(project.upload("a.xlsx", months(2024.10))) == (0, 1, 2)
    assert fields(stored(project))[2] == ["2024-09", "2024-10", "2024-11"]


@pytest.mark.parametrize("name", ["uid", "用户", "会员号", "评论者", "发帖方"])
def test_the_same_long_text_from_another_numbered_user_is_added(project, name):
    def add(user):
        rows = zip([5101, 5202, 5303, user], TEXTS, DAYS, strict=True)
        return counts(project.upload("a.csv", table(f"{name} 内容 日期", rows)))

    assert [add(5404), add(987654)] == [(4, 0, 0), (1, 0, 3)]


def test_a_user_who_writes_often_is_no_status(project):
    for user, expected in ((5101, (4, 0, 0)), (5202, (1, 0, 3))):
        rows = zip([5101, 5202, 5303, user], TEXTS, strict=True)
        assert counts(project.upload("a.csv", table("用户ID 内容", rows))) == expected
