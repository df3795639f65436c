"""Tables, JSON and dates as people save them."""

import csv
import io
import json
from datetime import date, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from xlsxwriter import Workbook

from citu.importers import File, ReadSettings
from citu.importers.files import file as reading
from citu.importers.files.problems import Refusal
from citu.importers.readers import read_file
from citu.importers.tables.dates import read_date
from citu.importers.tables.delimited import split
from citu.model.document import Document

seeded = settings(derandomize=True, deadline=None, max_examples=120, database=None)

HEADER = ["標題", "正文", "發布時間", "關鍵詞", "作者"]
ROWS = [
    [
        "海上風電",
        '風電場今天發電, 工程師說："一切順利"。\n儲能電站也將建設。',
        "2024-03-05",
        "風電;儲能",
        "甲",
    ],
    ["圖書館", "市圖書館從下月起延長開放時間，方便上班的讀者借書。", "2023-11-02", "閱讀", "乙"],
]
CLEAN = [
    Document(ROWS[0][1], "海上風電", date="2024-03-05", keywords=("風電", "儲能"), columns={"作者": "甲"}),
    Document(ROWS[1][1], "圖書館", date="2023-11-02", keywords=("閱讀",), columns={"作者": "乙"}),
]
UNTIDY = [["三月彙總"], [], HEADER, ROWS[0], [""] * 5, HEADER, ROWS[1]]


def read(name, data, **options):
    items = list(
        read_file(File(name, data.encode() if isinstance(data, str) else data, ReadSettings(**options)))
    )
    documents = [item for item in items if isinstance(item, Document)]
    return documents, [item for item in items if not (isinstance(item, Document) or item.is_routine)]


def as_csv(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return text.getvalue()


def as_xlsx(**sheets):
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True, "default_date_format": "yyyy/m/d"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                sheet.write_row(number, 1, row)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_every_way_to_save_a_table_as_text_gives_the_same_documents(encoding):
    for name in ("表.csv", "表.TSV", "表.txt", "表.xls"):
        for delimiter, ending in ((",", "\r\n"), (";", "\n"), ("\t", "\r")):
            data = as_csv(UNTIDY, delimiter).replace("\n", ending).encode(encoding)
            assert read(name, data) == (CLEAN, [])


def test_every_sheet_is_read_with_its_own_dates_and_a_note_is_passed_over():
    first = [*ROWS[0][:2], datetime(2024, 3, 5, 9, 30), *ROWS[0][3:]]
    data = as_xlsx(
        說明=[["這是說明，不是資料。"]], 甲=[["彙總"], [], HEADER, first], 乙=[HEADER, ROWS[1]], 空=[]
    )
    documents, (note,) = read("a.XLSX", data)
    assert documents == CLEAN
    assert (note.loss, "說明" in note.cause) == ("nothing", True)


def test_a_sheets_row_is_named_as_excel_numbers_it():
    _, (problem,) = read("a.xlsx", as_xlsx(甲={3: HEADER, 4: ROWS[0], 8: ["", "", "2024"]}))
    assert problem.cause == "row 9: it has no text"


def test_a_cell_merged_over_rows_belongs_to_each():
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_column("C3", ["正文", "甲", "乙", "丙"])
        sheet.write("D3", "来源")
        sheet.merge_range("D4:D5", "晚报")
    assert [document.source for document in read("a.xlsx", data.getvalue())[0]] == ["晚报", "晚报", ""]


def test_a_cell_far_from_the_table_is_refused_before_it_takes_up_memory():
    data = as_xlsx(甲={0: HEADER, 1_000_000: [None] * 16_000 + ["x"]})
    assert "stray cells" in read("a.xlsx", data)[1][0].cause


def test_cnkis_web_page_under_excels_suffix():
    header = ["Title-题名", "Summary-摘要", "PubTime-发表时间", "Keyword-关键词", "作者"]
    rows = "".join(
        "<tr>" + "".join(f"<td>{cell.replace(chr(10), '<br>')}</td>" for cell in row) + "</tr>"
        for row in [header, *ROWS]
    )
    assert read("CNKI.xls", f"<html><meta charset=gb2312><table>{rows}</table>") == (CLEAN, [])


def test_every_shape_of_json_gives_the_same_documents():
    records = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
    by_column = {name: {str(at): row[name] for at, row in enumerate(records)} for name in HEADER}
    for value in (records, {"code": 0, "data": {"list": records}}, [HEADER, *ROWS], by_column):
        assert read("a.json", json.dumps(value, indent=1)) == (CLEAN, [])
    for name in ("a.json", "a.jsonl", "a.txt"):
        assert read(name, "\r\n".join(map(json.dumps, records))) == (CLEAN, [])
    assert read("a.jsonl", json.dumps(records)) == (CLEAN, [])
    documents, (problem,) = read("a.json", json.dumps(records)[:-20])
    assert (documents, "cut off" in problem.cause) == (CLEAN[:1], True)


def test_half_an_emoji_and_deep_nesting_cost_no_other_line():
    documents, (problem,) = read("a.jsonl", '{"text": "好\\ud83d"}\n{"a":' + "[" * 100_000)
    assert ([document.text for document in documents], problem.cause[:6]) == (["好"], "line 2")


def test_a_cell_may_be_very_long():
    assert read("a.csv", as_csv([["text", "n"], ["长" * 300_000, 1]]))[0][0].text == "长" * 300_000


def test_a_stray_quote_or_comma_costs_only_its_row():
    documents, problems = read("a.csv", 'id,text\n1,"甲\n2,乙\n3,"丙"他说\n4,丁,戊\n5,"己"\n6,"庚')
    assert [document.text for document in documents] == ["乙", '"丙"他说', "己"]
    assert [problem.cause[:5] for problem in problems] == ["row 2", "row 5", "row 7"]


def test_an_unclear_text_column_is_asked_for():
    table = as_csv([["序号", "问题", "答复"], [1, "小区的路灯坏了，何时修？", "已经派人检查，明天修好。"]])
    documents, (problem,) = read("a.csv", table)
    assert documents == []
    assert problem.question.options == ("序号", "问题", "答复")
    (document,) = read("a.csv", table, text_column=("问题", "3"))[0]
    assert (document.text, document.columns) == (
        "小区的路灯坏了，何时修？\n已经派人检查，明天修好。",
        {"序号": "1"},
    )
    assert "no column 回复" in read("a.csv", table, text_column=("回复",))[1][0].cause


def test_a_table_without_a_header_keeps_its_first_row():
    texts = ["房间很干净，服务也周到。", "位置偏了一些，不好打车。", "早餐种类多，味道一般。"]
    for name, rows in (("a.csv", [[text] for text in texts]), ("a.txt", [["好评", text] for text in texts])):
        assert [document.text for document in read(name, as_csv(rows, "\t"))[0]] == texts


@pytest.mark.parametrize(
    "table",
    [
        "请问怎么办理居住证？\n孩子转学需要什么材料，去哪办？\n路灯坏了半个月，没人修。",
        "1,物流很快\n2,质量一般般，不太满意。\n3,包装破损了，很失望。",
        "物流很快\n质量一般般，不太满意。\n包装破损了，很失望。",
        "没有问题\n质量一般般，不太满意。\n包装破损了，很失望。",
        "张三,物流很快\n李四,质量一般般，不太满意。\n王五,包装破损了，很失望。",
        "2024-03-01,好\n2024-03-02,质量一般般，不太满意。\n2024-03-03,包装破损了，很失望。",
        "A01,默认评价,5\nA02,质量一般般，不太满意。,3\nA03,包装破损了，很失望。,1",
    ],
)
def test_a_short_first_row_is_no_header(table):
    assert len(read("a.csv", table)[0]) == 3


@pytest.mark.parametrize(
    "header", ["评论", "review", "星级,说了什么", ",顾客原话", "label,txt", "您打几分？,您还想说什么？"]
)
def test_a_header_of_unknown_names_is_no_document(header):
    texts = ["质量一般般，不太满意。", "包装破损了，很失望。"]
    rows = [f"{number},{text}" if "," in header else text for number, text in enumerate(texts)]
    assert [document.text for document in read("a.csv", "\n".join([header, *rows]))[0]] == texts


def test_two_stray_quotes_do_not_merge_the_rows_between_them():
    documents, (note,) = read("a.csv", 'id,text\n1,"甲\n2,乙\n3,丙"\n4,"丁\n戊"\n')
    assert [document.text for document in documents] == ['"甲', "乙", '丙"', "丁\n戊"]
    assert (note.cause[:5], note.loss) == ("row 2", "nothing")
    documents, _ = read("a.csv", 'title,text\n子,"甲\n丑,乙\n寅,丙"\n')
    assert [document.text for document in documents] == ['"甲', "乙", '丙"']
    for table in ('title,text\n子,"甲\n丑,乙"\n', 'text\n"甲\n乙"\n'):  # which may be meant so
        assert "row 2: quotes join 2 lines" in read("a.csv", table)[1][0].cause


def test_prose_with_commas_is_no_table():
    prose = "Dear reader, welcome.\n\t内容\nWe sell tea, rice, and salt.\nCome soon, or write."
    assert [document.text for document in read("a.txt", prose)[0]] == [prose]


def test_one_document_on_each_line_is_suggested_and_taken_on_request():
    lines = [f"第{number}位顾客说，这家店的服务{'很' * (number % 7)}好。" for number in range(30)]
    documents, (hint,) = read("a.txt", "\n".join(lines))
    assert (len(documents), hint.loss, hint.question.about) == (1, "nothing", "lines")
    assert read("a.txt", "\n".join(lines), lines=True) == ([Document(line) for line in lines], [])
    assert read("a.txt", "\n\n".join(lines))[1] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gb18030", "utf-16"])
def test_a_large_file_is_decoded_in_pieces_to_the_same_lines(monkeypatch, encoding):
    monkeypatch.setattr(reading, "SAMPLE", 300)
    monkeypatch.setattr("citu.importers.files.content.BLOCK", 7)
    lines = ["plain letters only"] * 40 + [ROWS[1][1], ""] * 40
    assert list(File("a", "".join(f"{line}\r\n" for line in lines).encode(encoding)).lines()) == lines


def test_dates_as_people_write_them():
    days = """2024年3月5日|2024/3/5|20240305|民國113年3月5日|113/03/05|二〇二四年三月五日|２０２４．０３．０５|45356
        |2024-03-05T23:10:00+08:00|2024年03月05日 星期二 下午3:20|5 Mar 2024|March 5, 2024|1709600000|20240305.0
        |2024-03-0510:20|Tue, 05 Mar 2024 10:00:00 GMT"""
    assert {day: read_date(day) for day in days.split("|")} == dict.fromkeys(days.split("|"), "2024-03-05")
    assert list(map(read_date, ["2024", "2024年", "2024年十二月", "无"])) == ["2024", "2024", "2024-12", None]
    for wrong in ("2024-02-30", "3月5日", "昨天", "12"):
        with pytest.raises(Refusal, match="is no date"):
            read_date(wrong)


def test_an_ambiguous_date_is_reported_unless_its_column_or_the_user_settles_it():
    table = "text,date\n甲,03/05/2024\n"
    documents, (problem,) = read("a.csv", table)
    assert documents == [Document("甲", columns={"date": "03/05/2024"})]
    assert (problem.loss, "2024-03-05 or 2024-05-03" in problem.cause) == ("date", True)
    assert read("a.csv", table, date_order="mdy")[0][0].date == "2024-03-05"
    assert read("a.csv", f"{table}乙,25/05/2024")[0][0].date == "2024-05-03"
    assert read("a.csv", f"{table}乙,25/05/2024\n丙,05/25/2024")[0][0].date is None


@seeded
@given(st.dates(date(1912, 1, 1), date(2099, 12, 31)))
def test_any_day_reads_back_from_each_spelling(day):
    year, month, number = day.year, day.month, day.day
    spellings = [f"{year}年{month}月{number}日", f"{year}/{month}/{number}", f"{day:%Y%m%d}"]
    spellings += [f"民國{year - 1911}年{month}月{number}日", f"{number}.{month}.{year}"]
    assert {read_date(spelling, "dmy") for spelling in spellings} == {day.isoformat()}


cells = st.text(st.sampled_from('甲乙a1 ,;\t"\n\u2028'), max_size=8).map(str.strip)


@seeded
@given(st.lists(st.tuples(cells.filter(bool), cells, cells), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_any_table_reads_back(rows, delimiter):
    documents, problems = read("a.csv", as_csv([["text", "title", "note"], *rows], delimiter))
    assert ([(d.text, d.title, d.columns.get("note", "")) for d in documents]) == rows
    assert all(problem.loss == "nothing" for problem in problems)


@seeded
@given(st.text(st.sampled_from('甲,"\n '), max_size=40))
def test_any_text_splits_into_rows_or_named_faults_without_silent_loss(text):
    rows = list(split(text.split("\n"), ","))
    whole = [row for row in rows if isinstance(row, tuple)]
    kept = sum(cell.count("甲") for _, row in whole for cell in row)
    assert kept == text.count("甲") if len(whole) == len(rows) else kept <= text.count("甲")


PIECES = [
    '"text"',
    "text",
    "日期",
    "2024",
    "13",
    "民國",
    "十",
    "年",
    "<table>",
    "<tr>",
    "<td>",
    "PK",
    "null",
    "甲",
]


@seeded
@given(st.lists(st.sampled_from([*PIECES, *'{}[]:,"\\\t\n/- \0']), max_size=25).map("".join))
def test_no_text_makes_a_reader_raise_or_give_an_empty_document(text):
    for name in ("a.csv", "a.txt", "a.json", "a.jsonl", "a.xls"):
        assert all(document.text or document.title for document in read(name, text)[0])
    documents, _ = read("a.json", json.dumps({"text": "甲", "date": text}))
    assert documents[0].date is None or date.fromisoformat(f"{documents[0].date}-01-01"[:10])


@pytest.mark.parametrize("header", ["发送人,类型,消息", "发送人,类型,内容"])
def test_a_row_whose_cells_spell_column_names_is_not_taken_for_the_header(header):
    texts = [f"第{number}号线今天停运了，请大家绕行。" for number in range(4)]
    rows = [header, *(f"媒体,文本,{text}" for text in texts)]
    found = read_file(File("chat.csv", "\n".join(rows).encode()))
    assert [item.text for item in found if isinstance(item, Document)] == texts


def test_a_fuller_header_further_down_does_not_cost_the_rows_above_it():
    rows = ["题名,摘要,来源", "湿地,候鸟回来了,学报", "题名,摘要,来源,关键词", "风电,装机增加了,学报,能源"]
    assert [item.title for item in read("a.csv", "\n".join(rows))[0]] == ["湿地", "风电"]
