"""No text is lost by adding, no row is doubled by adding again, and answers stay with their file."""

import csv
import io
import random
import sqlite3
from contextlib import closing
from pathlib import Path

import docx
import pytest

from citu import Project
from citu.importers import ReadSettings
from citu.store import database
from citu.store.migrations import migrate
from tests.citu.test_adding import stored
from tests.citu.test_adding_again import counts, texts
from tests.citu.test_archives import zipped

NOTICE = "经查，{}在门前占道经营，依照市容管理条例的规定，决定罚款{}元。当事人如不服，可在六十日内申请复议。"
STOCK = ["好评", "此用户没有填写评价。", "物流很快", "差评"]


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(), *rows])
    return text.getvalue().encode()


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "p")


@pytest.fixture(params=["path", "upload", "member"])
def add(request, project, tmp_path):
    """Add these bytes in one of the ways that a file can come, and count what became of its rows."""

    def run(data, name="export.csv", **answers):
        settings = ReadSettings(**answers)
        if request.param == "member":
            data, name = zipped({f"内/{name}": data}), "all.zip"
        if request.param == "upload":
            report = project.upload(name, data, settings)
        else:
            (tmp_path / name).write_bytes(data)
            report = project.add([tmp_path / name], settings)
        return counts(report)

    return run


def readable(project):
    documents = stored(project)
    earlier = [version.document for document in documents for version in project.versions(document.id)]
    # A title that is not the file's name may have been the text's first line.
    return {
        one.full_text
        if one.title and one.source.endswith(".txt") and one.source != f"{one.title}.txt"
        else one.text
        for one in documents + earlier
    }


DAYS = {
    "row numbers": ("编号 内容", lambda day, n: (n + 1, texts(day)[n])),
    "letter ids": ("编号 内容", lambda day, n: (f"A{n + 1:03}", texts(day)[n])),
    "stock titles": ("编号 标题 内容", lambda day, n: (n + 1, f"咨询{n}", texts(day)[n])),
    "one post": ("标题 链接 评论内容", lambda day, n: ("开箱", "https://a.test/1", texts(day)[n])),
    "other sums": ("编号 内容", lambda day, n: (f"A{n + 1:03}", NOTICE.format(f"商户{n}", 100 + day))),
    "other names": ("内容", lambda day, n: [NOTICE.format(texts(day)[n][:2], 200)]),
    "other people": ("用户 内容", lambda day, n: (f"用户{day}{n}", STOCK[n % 4])),
    "other numbered people": (
        "uid 内容 日期",
        lambda day, n: (100 + 6 * day + n, STOCK[n % 3], "2024-03-01"),
    ),
    "other people's long texts": ("用户 内容", lambda day, n: (f"用户{day}{n}", texts(0)[n])),
    "other numbers' short texts": (
        "uid 内容 日期",
        lambda day, n: (100 + 6 * day + n, "甲乙丙丁戊己"[n], "2024"),
    ),
    "other days": ("编号 内容 日期", lambda day, n: (n + 1, texts(0)[n], f"2024-03-{day + 1}")),
}


@pytest.mark.parametrize("kind", DAYS)
def test_ten_daily_exports_under_one_name_all_stay(add, kind):
    header, row = DAYS[kind]
    days = [table(header, [row(day, n) for n in range(6)]) for day in range(10)]
    assert [add(day) for day in days] == [(6, 0, 0)] * 10
    assert [add(day) for day in days] == [(0, 0, 6)] * 10


def test_a_new_notice_does_not_replace_one_that_left_the_file(add):
    rows = [[NOTICE.format(name, 200)] for name in ("张三", "李四", "王五", "赵六", "孙七")]
    add(table("内容", rows[:4]))
    assert add(table("内容", rows[1:])) == (1, 0, 3)


def test_a_row_that_arrives_at_one_end_does_not_replace_its_like_that_left_at_the_other(add):
    first, *rest = texts(1)
    add(table("内容", zip([first, *rest])))
    assert add(table("内容", zip([*rest, f"转：{first}"]))) == (1, 0, 5)


def test_identical_messages_are_a_document_each_and_are_not_added_twice(add):
    def messages(count, seed):
        return table("内容", [["小区停水三天了"]] * count + [[text] for text in texts(seed, 3)])

    assert [add(messages(200, 1)), add(messages(200, 1))] == [(203, 0, 0), (0, 0, 203)]
    assert add(messages(230, 1)) == (30, 0, 203)
    assert add(messages(150, 2)) == (153, 0, 0)


def test_stock_reviews_of_another_month_are_not_taken_for_a_moved_file(project, tmp_path):
    for month in (3, 4):
        rows = [(f"用户{month}{n}", text, f"2024-0{month}-01") for n, text in enumerate(STOCK)]
        (file := tmp_path / f"{month}.csv").write_bytes(table("用户 评论内容 评论时间", rows))
        assert counts(project.add([file])) == (4, 0, 0)
        file.unlink()


def test_exports_that_overlap_a_little_share_those_rows(add):
    rows = [(f"用户{n}", text, "2024-03-01") for n, text in enumerate(texts(1, 9) + STOCK)]
    add(table("用户 内容 日期", rows[:5] + rows[-1:]))
    assert add(table("用户 内容 日期", rows[4:])) == (7, 0, 2)


def test_new_counts_and_a_new_column_update_their_rows(add, project):
    posts = [*texts(1, 4), "转发"]
    add(table("内容 日期 点赞", [(text, "2024-03-01", 7) for text in posts]))
    assert add(table("内容 日期 点赞", [(text, "2024-03-01", 9) for text in posts])) == (0, 5, 0)
    assert add(table("内容 日期 点赞 立场", [(text, "2024-03-01", 9, "中") for text in posts])) == (0, 5, 0)
    assert [document.columns for document in stored(project)] == [{"点赞": "9", "立场": "中"}] * 5


def test_an_id_of_its_own_lets_a_notice_be_corrected(add):
    rows = [(f"罚字{2400 + n}", NOTICE.format(f"商户{n}", 200)) for n in range(4)]
    add(table("编号 内容", rows))
    assert add(table("编号 内容", [(rows[0][0], NOTICE.format("商户0", 300)), *rows[1:]])) == (0, 1, 3)


def word(text):
    document = docx.Document()
    document.add_paragraph(text)
    document.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(("name", "save"), [("通知.txt", str.encode), ("通知.docx", word)])
def test_a_text_saved_again_is_replaced_only_by_a_small_edit(add, project, name, save):
    first = NOTICE.format("张三", 200)
    later = [first.replace("门前", "店前"), NOTICE.format("张三", 500), texts(1)[0]]
    assert [add(save(text), name) for text in [first, *later]] == [(1, 0, 0), (0, 1, 0), (1, 0, 0), (1, 0, 0)]
    assert readable(project) == {first, *later}


def test_a_restored_version_outlasts_adding_the_file_again(add, project):
    first, *rest = texts(1)
    add(table("内容", zip([first, *rest])))
    edited = [f"{first}改", *rest]
    add(table("内容", zip(edited)))
    id = stored(project)[0].id
    project.restore(id, project.versions(id)[0].number)
    assert add(table("内容", zip(edited))) == (0, 0, 6)
    assert add(table("内容", zip([*edited, "新"]))) == (1, 0, 6)
    assert stored(project)[0].text == first


def letters(count=4):
    rows = zip(texts(1, count), texts(2, count), strict=True)
    return table("问题 答复 日期", [(one, other, f"0{n + 1}/05/2024") for n, (one, other) in enumerate(rows)])


def test_answers_are_remembered_and_a_corrected_one_replaces_the_import(add, project):
    assert add(letters()) == (0, 0, 0)
    assert add(letters(), text_column=("问题",), date_order="mdy") == (4, 0, 0)
    assert add(letters()) == (0, 0, 4)
    assert add(letters(6), text_column=("答复",)) == (2, 4, 0)
    assert add(letters(6), date_order="dmy") == (0, 5, 1)
    assert add(letters(7)) == (1, 0, 6)
    assert [(d.text, d.date) for d in stored(project)] == [
        (text, f"2024-05-0{n + 1}") for n, text in enumerate(texts(2, 7))
    ]
    assert readable(project) >= set(texts(1, 4))


def test_an_answer_does_not_bind_another_file_of_that_name(add, project):
    add(letters(), text_column=("问题",), date_order="mdy")
    assert add(table("内容 日期", [("甲", "03/05/2024"), ("乙", "25/05/2024")])) == (2, 0, 0)
    assert stored(project)[-2].date == "2024-05-03"


def test_a_renamed_file_keeps_its_answers(project, tmp_path):
    (tmp_path / "a.csv").write_bytes(letters())
    project.add([tmp_path / "a.csv"], ReadSettings(("问题",), date_order="dmy"))
    assert counts(project.add([(tmp_path / "a.csv").rename(tmp_path / "b.csv")])) == (0, 0, 4)


def test_a_text_goes_from_whole_to_lines_and_back(add, project):
    whole = "\n".join(texts(1))
    add(whole.encode(), "a.txt")
    assert add(whole.encode(), "a.txt", lines=True) == (5, 1, 0)
    assert add(f"{whole}\n又一行".encode(), "a.txt") == (1, 0, 6)
    assert add(whole.encode(), "a.txt", lines=False) == (0, 1, 0)
    assert [document.text for document in stored(project)] == [whole, "又一行"]
    assert readable(project) == {whole, *texts(1), "又一行"}


def test_in_an_archive_an_answer_is_for_the_file_that_asked(citu, tmp_path):
    members = {
        "信/问答.csv": letters(),
        "新闻.csv": table("正文 答复", [("甲", "乙")]),
        "评论.txt": "\n".join(texts(3, 25)),
        "文章.txt": "第一段。\n第二段。",
    }
    (tmp_path / "a.zip").write_bytes(zipped(members))
    assert '--text-column NAME and --member "信/问答.csv"' in citu("add", "a.zip").stderr
    done = citu("add", "a.zip", "--text-column", "答复", "--lines")
    assert done.stdout == "28 documents added, 1 changed, 2 already there, 4 without a date.\n"
    project = Project(tmp_path / "citu-project")
    assert {"甲", members["文章.txt"], *texts(2, 4)} < {document.text for document in stored(project)}
    report = project.add([tmp_path / "a.zip"], ReadSettings(lines=True, member="文章.txt"))
    assert counts(report) == (1, 1, 30)
    assert "no file 无.txt" in project.add([tmp_path / "a.zip"], ReadSettings(member="无.txt")).problems[0]


def as_released(project):
    """Take a project back to format 1, which knew its files' rows and none of their answers."""
    file = project.folder / database.FILE_NAME
    later = file.rename(project.folder.with_name("later.sqlite"))
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
        migrate(old, 1)
        old.execute("ATTACH ? AS later", (str(later),))
        old.execute("INSERT INTO documents SELECT * FROM later.documents")
        old.execute("INSERT INTO file_rows SELECT document, mark, given FROM later.known_rows")


def test_a_project_without_remembered_answers_shows_them_in_its_documents(add, project):
    def news(count):
        return letters(count).replace("问题".encode(), "正文".encode())

    add(news(4), text_column=("答复",), date_order="dmy")
    add("\n".join(texts(3, 4)).encode(), "a.txt", lines=True)
    as_released(project)
    assert add(news(5)) == (1, 0, 4)
    assert (stored(project)[-1].text, stored(project)[-1].date) == (texts(2, 5)[-1], "2024-05-05")
    assert add("\n".join(texts(3, 5)).encode(), "a.txt") == (1, 0, 4)


@pytest.mark.parametrize("seed", range(25))
def test_after_any_adds_every_text_can_be_read_and_adding_again_adds_nothing(project, tmp_path, seed):
    draw, files, added = random.Random(seed), {}, set()

    def text():
        notice = NOTICE.format(draw.choice("张王李"), draw.choice([100, 200]))
        return draw.choice([draw.choice(STOCK), notice, texts(draw.random(), 1)[0]])

    def changed(row):
        at = draw.randrange(len(row) + 1)
        return draw.choice([row, row, row, row, text(), f"{row[:at]}{draw.choice('改1')}{row[at:]}"])

    for _ in range(14):
        name = draw.choice(["a.csv", "b.csv", "a.txt"])
        rows = [changed(row) for row in files.get(draw.choice([name, name, "a.csv", ""]), [])]
        rows = draw.choice([rows, rows[1:], rows[::-1]]) + [text() for _ in range(draw.randrange(4))] or [
            "空"
        ]
        files[name] = rows
        if name == "a.txt":
            data, settings = "\n".join(rows).encode(), ReadSettings(lines=draw.random() < 0.5)
            added.update(rows if settings.lines else ["\n".join(rows)])
        else:
            dated = draw.choice(["03/05/2024", "03/05/2024", "2024-06-01"])
            data = table(
                "编号 正文 答复 日期", [(n, row, f"复：{row}", dated) for n, row in enumerate(rows, 1)]
            )
            column = draw.choice(["正文", "正文", "答复"])
            settings = ReadSettings((column,), date_order=draw.choice([None, "dmy", "mdy"]))
            added.update(row if column == "正文" else f"复：{row}" for row in rows)
        if draw.random() < 0.3:
            name, data = "all.zip", zipped({name: data})
        if draw.random() < 0.3:
            project.upload(name, data, settings)
            again = project.upload(name, data)
        else:
            (file := Path(tmp_path, name)).write_bytes(data)
            project.add([file], settings)
            again = project.add([file])
            if draw.random() < 0.3:
                file.unlink()
        assert (again.added, again.changed) == (0, 0)
        document = draw.choice(stored(project))
        for version in project.versions(document.id)[:1]:
            project.restore(document.id, version.number)
    assert added <= readable(project)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("张三", "待办", NOTICE.format("阳光超市", 200)), ("张三", "待办", NOTICE.format("翠湖超市", 200))),
        (("张三", "待办", texts(2)[0]), ("李四", "待办", texts(2)[0])),
    ],
)
def test_a_row_that_differs_in_a_name_is_added_and_one_with_a_new_status_is_not(add, first, second):
    rest = [(f"用户{n}", "待办", text) for n, text in enumerate(texts(1))]
    add(table("姓名 状态 内容", [*rest, first]))
    rest[2] = (rest[2][0], "办结", rest[2][2])
    assert add(table("姓名 状态 内容", [*rest, second])) == (1, 1, 5)


def test_the_next_notice_saved_under_one_name_is_added(add):
    notices = [NOTICE.format(name, 200) for name in ("宏达公司", "永盛公司")]
    assert [add(text.encode(), "通知.txt") for text in notices] == [(1, 0, 0)] * 2


def test_each_sheet_of_a_workbook_keeps_its_own_answer(add, project):
    def sheet(seed, *names):
        rows = [("序号", *names), *zip("123", texts(seed, 3), texts(-seed - 9, 3), strict=True)]
        return "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows) + "</table>"

    book = (sheet(1, "问题", "答复") + sheet(2, "诉求", "结果")).encode()
    assert add(book, "a.xls", text_column=("问题",)) == (3, 0, 0)
    assert add(book, "a.xls", text_column=("诉求",)) == (3, 0, 3)
    assert add(book, "a.xls") == (0, 0, 6)
    assert add(book, "a.xls", text_column=("结果",)) == (0, 3, 3)
    assert [document.text for document in stored(project)] == texts(1, 3) + texts(-11, 3)
