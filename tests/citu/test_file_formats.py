import json
import random

import pytest

from citu import importers
from citu.crawling.files import read_file as read_crawled
from citu.importers.files.file import File, ReadSettings
from citu.importers.files.problems import Problem
from citu.importers.readers import read_file
from citu.model.document import Document
from citu.project import Project
from citu.store.database import connect
from crawler import Article
from crawler.reading.formats import file_suffix, is_readable
from tests.office_files import FILES, W, docx, mhtml, ofd, paragraphs, placed_pdf, saved_doc

TITLE, BODY = "关于开展河道清淤工作的通知", "汛期之前，全县将清理淤泥十二万立方米。"
LINES = [TITLE, BODY, "青禾县水务局", "2024年3月5日"]
HTML = "".join(f"<p>{line}</p>\n" for line in LINES)
WORD_HTML = f'<html xmlns:w="urn:schemas-microsoft-com:office:word"><body>{HTML}</body></html>'
WORD_XML = (
    '<?xml version="1.0" encoding="GB2312"?>\n<?mso-application progid="Word.Document"?>\n<w:wordDocument '
    f'xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"><w:body>{paragraphs(*LINES)}</w:body>'
    "</w:wordDocument>"
)
RTF = r"{\rtf1\ansi\ansicpg936 %s}" % r"\par ".join(  # noqa: UP031
    "".join(f"\\'{byte:02x}" for byte in line.encode("gbk")) for line in LINES
)
PLACED = [(20, 20 * row, line) for row, line in enumerate(LINES, 1)]
NOTICES = {
    "a.docx": docx(paragraphs(*LINES), image_png=None),
    "html.docx": docx('<w:altChunk r:id="c_html"/>' * 2, c_html=HTML.encode("gbk")),
    "mht.docx": docx('<w:altChunk r:id="c_mht"/>', c_mht=mhtml(HTML)),
    "nested.docx": docx('<w:altChunk r:id="c_docx"/>', c_docx=docx(paragraphs(*LINES))),
    "zip.wps": docx(paragraphs(*LINES)),
    "html.doc": WORD_HTML.encode("gbk"),
    "mht.doc": mhtml(WORD_HTML, "gbk", "quoted-printable"),
    "xml.doc": WORD_XML.encode("gbk"),
    "rtf.doc": RTF.encode(),
    "a.ofd": ofd(
        [
            (x + sum(2.5 if c.isascii() else 5 for c in line[:at]), y, sign)
            for x, y, line in PLACED
            for at, sign in enumerate(line)
        ][::-1]
    ),
    "a.pdf": placed_pdf(PLACED),
}
SAVED = [(code, end) for code in ("utf-8", "utf-8-sig", "utf-16", "gb18030") for end in ("\n", "\r\n", "\r")]


def read(name, data):
    (item,) = read_file(File(name, data.encode() if isinstance(data, str) else data))
    return item


@pytest.mark.parametrize("case", sorted(FILES.glob("*/expected.json")), ids=lambda path: path.parent.name)
def test_files_as_analysts_have_them(case):
    expected = json.loads(case.read_text("utf-8"))
    found, problems = importers.read([case.parent / expected["command"].split()[-1]])
    assert (len(found), problems) == (expected["documents"], [])
    texts = "\n".join(document.text for document in found)
    assert [part for part in expected.get("with", ()) if part not in texts] == []
    assert [part for part in expected.get("without", ()) if part in texts] == []
    if "titles" in expected:
        assert [(one.title, one.date) for one in found] == list(
            zip(expected["titles"], ["2021", "2022", "2023"], strict=True)
        )


@pytest.mark.parametrize("name", NOTICES)
def test_a_notice_reads_alike_in_every_format_added_or_crawled(name):
    data, found = NOTICES[name], read(name, NOTICES[name])
    assert (found.full_text.split("\n"), found.date) == (LINES, "2024-03-05")
    assert is_readable(data, b"application/octet-stream")
    assert read_crawled(data, file_suffix(data), "P020240101") == Article(TITLE, found.text, "2024-03-05")


@pytest.mark.parametrize("name", ["a.doc", "a.WPS"])
def test_word_97_is_read_as_it_is_shown(name):
    found = read(name, saved_doc())
    assert (found.title, found.date) == (TITLE, "2024-03-05")
    assert found.text.split("\n")[1:4] == [BODY.replace("。", "𠮷。"), "河段 长度", "东河 三公里"]
    assert "页眉" not in found.text


def test_hidden_text_and_pinyin_guides_are_left_out():
    runs = (
        "<w:r><w:t>清</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>藏</w:t></w:r>"
        '<w:r><w:rPr><w:rStyle w:val="h"/></w:rPr><w:t>匿</w:t></w:r>'
        '<w:r><w:rPr><w:rStyle w:val="h"/><w:vanish w:val="0"/></w:rPr><w:t>理</w:t></w:r>'
        "<w:r><w:ruby><w:rt><w:r><w:t>yū</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>淤</w:t></w:r></w:rubyBase></w:ruby></w:r>"
    )
    styles = f'<w:styles {W}><w:style w:styleId="h"><w:rPr><w:vanish/></w:rPr></w:style></w:styles>'
    assert read("a.docx", docx(f"<w:p>{runs}</w:p>", styles_xml=styles)).text == "清理淤"
    guided = r"{\field{\*\fldinst { EQ \\* jc3 \\o\\al(\\s\\up 10(yu),\u28132?)}}{\fldrslt {}}}"
    assert read("a.doc", r"{\rtf1{\u28165?}{\loch\v x}{\deleted\revauthdel1 y}" + guided + "}").text == "清淤"


@pytest.mark.parametrize(("encoding", "end"), SAVED)
def test_text_formats_are_read_however_they_were_saved(encoding, end):
    def saved(text):
        return text.replace("\n", end).encode(encoding)

    for text in WORD_HTML, WORD_XML, mhtml(WORD_HTML).decode(), "\n".join(LINES):
        assert read("a.doc", saved(text)).full_text.split("\n") == LINES
    page = mhtml(HTML, transfer="quoted-printable").decode()
    assert BODY in read("a.mht", saved(page.replace("\n", " \n"))).text
    for case in "cssci-export/LY_20240305.txt", "wos-plaintext/savedrecs.txt", "wos-tab/savedrecs.txt":
        file = File("a.txt", (FILES / case).read_bytes())
        assert list(read_file(File("a.txt", saved(file.text * 2)))) == list(read_file(file)) * 2


def test_web_of_science_joins_wrapped_lines_and_prefers_chinese():
    authors = "".join(f"   Lin, {letter}\n" for letter in "ABCDEFG")
    record = (
        f"PT J\nAU Wu, B\n{authors}TI Birds of\n   the marsh\nDE wild\n   geese; ice\nPD JUN 15\nPY 2021\n"
    )
    found = read("a.txt", f"{record}ER\nEF")
    assert (found.title, found.keywords, found.date) == ("Birds of the marsh", ("wild geese", "ice"), "2021")
    assert read("a.ciw", f"{record}Z1 湿地的\n   候鸟\nER").title == "湿地的候鸟"


@pytest.mark.parametrize(
    "record",
    [
        "PMID- 1\nOWN - NLM\nTI  - Birds of\n      the marsh\nAB  - Geese.\nDP  - 2021\n",
        "@article{a,\n  title = {候鸟},\n  author = {林甲},\n  year = {2021},\n  journal = {学刊}\n}\n",
        "【题名】候鸟\n【作者】林甲\n【刊名】学刊\n【文摘】湿地有雁。\n",
    ],
)
def test_a_tagged_file_of_an_unknown_kind_is_named_and_can_be_taken_as_text(record):
    assert read("a.txt", record * 2).cause.code == "formats.unknown_tags"
    (found,) = read_file(File("a.txt", record.encode() * 2, ReadSettings(lines=False)))
    assert "2021" in found.text or "湿地" in found.text


def test_labelled_messages_and_a_glossary_are_no_catalogue():
    labels = random.Random(0).choices(["投诉", "建议", "咨询", "表扬", "求助"], k=15)
    glossary = [
        f"{term} 一项常用的指标" for term in ["GDP", "CPI", "PPI", "PMI", "FDI", "M2", "LPR", "ROE", "EPS"]
    ]
    for lines in [f"【{label}】{BODY}" for label in labels], glossary:
        assert lines[-1] in read("a.txt", "\n".join(lines)).text


def test_xml_and_mhtml_under_the_suffix_xls_are_tables():
    def row(*cells):
        return "<Row>" + "".join(f"<Cell{more}><Data>{text}</Data></Cell>" for more, text in cells) + "</Row>"

    space = "urn:schemas-microsoft-com:office:spreadsheet"
    rows = row(("", "日期"), (' ss:Index="3"', "正文")) + row(
        (' ss:MergeDown="1"', "2024-03-05T00:00:00.000"), (' ss:Index="3"', BODY)
    )
    book = f'<Workbook xmlns="{space}" xmlns:ss="{space}"><Worksheet>{rows}{{}}</Worksheet></Workbook>'
    table = f"<table><tr><td>日期<td>正文<tr><td rowspan=2>2024-03-05<td>{BODY}<tr><td>次日复查。</table>"
    for data in book.format(row((' ss:Index="3"', "次日复查。"))).encode("gbk"), mhtml(table):
        found = [
            (one.text, one.date) for one in read_file(File("a.xls", data)) if not isinstance(one, Problem)
        ]
        assert found == [(BODY, "2024-03-05"), ("次日复查。", "2024-03-05")]
    assert (
        read("a.xls", book.format(row((' ss:Index="999999999"', "远")))).cause.code == "files.sheet_sprawls"
    )


@pytest.mark.parametrize(
    "rows",
    [
        "<td>正文<td>日期<tr><td>首日检查。<td rowspan=3>2024-03-05<tr><td>次日复查。<tr>",
        "<td>日期<td>时段<td>正文<tr><td rowspan=2 colspan=2>2024-03-05<td>首日检查。<tr><td>次日复查。",
    ],
    ids=["in the last column", "merged across too"],
)
def test_a_web_tables_merged_cell_belongs_to_each_of_its_rows(rows):
    items = read_file(File("a.xls", f"<table><tr>{rows}</table>".encode()))
    found = [(one.text, one.date) for one in items if not isinstance(one, Problem)]
    assert found == [("首日检查。", "2024-03-05"), ("次日复查。", "2024-03-05")]


def test_a_web_table_whose_merged_cells_sprawl_is_refused(monkeypatch):
    monkeypatch.setattr("citu.importers.tables.workbooks.MAX_CELLS", 5000)
    table = "<table><tr><td rowspan=9 colspan=1000>远" + "<tr><td>近" * 8
    assert read("a.xls", table).cause.code == "files.sheet_sprawls"


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [
        ("a.doc", saved_doc(version=b"\xdc\xa5\x68\0"), "files.old_word"),
        ("locked.doc", saved_doc(flags=1), "files.locked"),
        ("cut.doc", saved_doc()[:3000], "files.no_word"),
        ("a.wps", random.Random(0).randbytes(3000), "files.old_word"),
        ("a.docx", docx('<w:altChunk r:id="c_html"/>', c_html=None), "formats.missing_chunk"),
        ("cut.ofd", NOTICES["a.ofd"][:300], "formats.no_ofd"),
        ("scan.ofd", ofd([]), "files.scan"),
        ("a.mht", b"hello", "formats.no_mhtml"),
        ("cut.mht", mhtml(HTML * 9)[:600], "files.cut_off"),
        ("cut-xml.doc", WORD_XML[:-30], "files.no_word"),
        ("cut-rtf.doc", RTF[:-30], "files.cut_off"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_what_cannot_be_read_is_refused_by_name(name, data, code):
    assert read(name, data).cause.code == code


def test_what_unfolds_too_far_is_refused(monkeypatch):
    monkeypatch.setattr("citu.importers.files.limits.UNPACKED_ANYWAY", 10_000)
    inner = docx(paragraphs("河" * 1_000_000))
    assert (
        read("a.docx", docx('<w:altChunk r:id="c_docx"/>', c_docx=inner)).cause.code
        == "files.unpacks_too_far"
    )
    assert read("a.ofd", ofd([(0, 0, "河" * 1_000_000)])).cause.code == "files.unpacks_too_far"


@pytest.mark.parametrize("name", [*NOTICES, "a.doc"])
def test_damage_never_raises(name):
    chance = random.Random(name)
    for _ in range(30):
        data = bytearray(NOTICES.get(name) or saved_doc())
        for _ in range(chance.choice([1, 5, 50])):
            data[chance.randrange(len(data))] = chance.randrange(256)
        read(name, bytes(data))


@pytest.mark.parametrize("seed", range(30))
def test_columns_are_read_in_turn_however_they_are_drawn(seed):
    chance = random.Random(seed)
    measure, count, gap = chance.randint(12, 22), chance.randint(2, 4), chance.randint(12, 40)
    written, page = [], [(50, 0, "湿地" * 25 + "。")]
    for column in range(count):
        y = 30 + chance.choice([0, 0, 7])
        for _ in range(3):
            length = measure * chance.randint(2, 3) + chance.randint(2, measure - 5)
            written.append(text := "".join(chance.choices("湿地候鸟迁徙水位监测，", k=length)) + "。")
            for at in range(-2, len(text), measure):
                x = 50 + column * (10 * measure + gap) + (20 if at < 0 else 0)
                page.append((x, y := y + 15, text[max(at, 0) : at + measure]))
    if seed % 3:
        page.sort(key=lambda line: line[1])
    assert read("a.pdf", placed_pdf(page)).text.split("\n")[1:] == written
    assert read("a.ofd", ofd([(x / 2, y / 2, text) for x, y, text in page])).text.split("\n")[1:] == written


def test_a_table_keeps_its_rows_and_a_writers_spaces_stay():
    rows = [
        (f"{river}河堤防加固工程第一标段", f"已经完工，{river}河两岸通过验收。") for river in "东西南北中"
    ]
    page = [(50 + 200 * at, 20 * y, cell) for y, row in enumerate(rows, 1) for at, cell in enumerate(row)]
    found = read("a.pdf", placed_pdf([(50, 0, f"第一条 {BODY}"), *page]))
    assert found.text.split("\n") == [f"第一条 {BODY}", *map(" ".join, rows)]


@pytest.mark.parametrize(
    ("name", "lines", "title", "date"),
    [
        ("a", f"县政府文件|青政发〔2024〕3号|县政府|关于开展河道|清淤工作的通知|{BODY}", f"县政府{TITLE}", None),
        ("a", f"防汛材料之二|{TITLE}|{BODY}", TITLE, None),
        ("a", f"附件1|河 道 清 淤 方 案|（2024年3月5日县政府常务会议通过）|{BODY}", "河道清淤方案", "2024-03-05"),
        ("a", f"工作报告——２０１０年３月５日在县人民代表大会上|{BODY}", "工作报告", "2010-03-05"),
        ("a", f"河道清淤完工|来源：青禾日报 发布时间：2024-03-05 10:00|{BODY}", "河道清淤完工", "2024-03-05"),
        ("a", f"通知|{BODY}|青禾县水务局|二○二四年三月十五日|附件|名单|2023年1月1日", "通知", "2024-03-15"),
        ("a", f"通知|{BODY}|青禾县水务局  2024年3月5日", "通知", "2024-03-05"),
        ("a", f"公告|{BODY}|中華民國113年3月5日", "公告", "2024-03-05"),
        ("a", f"办法|（2024年3月5日起施行）|{BODY}", "办法", None),
        ("a", f"条例|（2001年3月5日通过 2020年1月2日修订）|{BODY}", "条例", None),
        ("a", "回顾|2024年3月5日，清淤开工。", "回顾", None),
        ("a", f"通知|{BODY}|报名截止时间：|2024年3月5日", "通知", None),
        ("a", f"通知|截止日期：2024年3月5日|{BODY}", "通知", None),
        ("a", f"通知|{BODY}|本办法的有效期至2024年3月5日", "通知", None),
        ("a", f"大事记|2023年1月1日|{BODY}|2024年3月5日|{BODY}", "大事记", None),
        ("2010年工作报告", f"县长 林甲|各位代表：|{BODY}", "2010年工作报告", "2010"),
        ("纪要_20240305", f"一、清淤|{BODY}", "纪要_20240305", "2024-03-05"),
        ("2021-2025年工作要点", BODY, "2021-2025年工作要点", None),
        ("2025年远景目标", BODY, "2025年远景目标", None),
        ("P020240305123", BODY, "P020240305123", None),
        ("评论", "很好吃，送得快|分量足，下次还点|太咸了", "评论", None),
    ],
)  # fmt: skip
def test_a_text_is_titled_and_dated_by_its_own_lines_or_its_name(name, lines, title, date):
    found = read(f"{name}.txt", lines.replace("|", "\n"))
    assert (found.title, found.date) == (title, date)


def stored_by_format_1(project, file, texts):
    """Store the texts as format 1 read the file: a lone one under the file's name, and no digest of its bytes."""
    whole = [Document(text, file.stem if len(texts) == 1 else "") for text in texts]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("citu.importers.walking.read_file", lambda _: whole)
        project.add([file])
    with connect(project.folder) as database:
        database.execute("UPDATE known_files SET digest = ''")


def every_text(project):
    documents = list(project.documents())
    return {one.text for one in documents} | {
        version.document.text for one in documents for version in project.versions(one.id)
    }


CATALOGUE = (FILES / "wos-plaintext/savedrecs.txt").read_text("utf-8-sig").strip()
HIDDEN = f"<w:p><w:r><w:rPr><w:vanish/></w:rPr><w:t>{BODY}</w:t></w:r></w:p>"
PAPER = (FILES / "pdf-two-columns/paper.pdf").read_bytes()


@pytest.mark.parametrize(
    ("name", "data", "texts", "count"),
    [
        ("text.txt", "\n".join(LINES).encode(), ["\n".join(LINES)], 1),
        ("2010年.txt", BODY.encode(), [BODY], 1),
        ("edited.txt", "\n".join(LINES).replace("之前", "以前").encode(), ["\n".join(LINES)], 1),
        ("other.txt", "\n".join(LINES).replace("2024", "2023").encode(), ["\n".join(LINES)], 2),
        ("chunk.docx", docx(f'{paragraphs(TITLE)}<w:altChunk r:id="c_html"/>', c_html=BODY), [TITLE], 1),
        ("hidden.docx", docx(paragraphs(*LINES) + HIDDEN), ["\n".join([*LINES, BODY])], 1),
        (
            "shorter.docx",
            NOTICES["a.docx"],
            ["\n".join([*LINES, "沿岸各村应当提前清除棚屋，不得倾倒垃圾。"])],
            2,
        ),
        ("columns.pdf", PAPER, ["\n".join(read("a.pdf", PAPER).whole.split("\n")[::-1])], 1),
        ("whole.txt", CATALOGUE.encode(), [CATALOGUE], 3),
        ("lines.txt", CATALOGUE.encode(), [line.strip() for line in CATALOGUE.split("\n") if line], 3),
        ("grown.txt", CATALOGUE.encode(), [CATALOGUE.partition("\n\n")[0]], 3),
        ("another.txt", CATALOGUE.encode(), [CATALOGUE.replace("PY 2021", "PY 2011")], 4),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_format_1_stored_is_neither_doubled_nor_lost(tmp_path, name, data, texts, count):
    project = Project(tmp_path / "p")
    (file := tmp_path / name).write_bytes(data)
    stored_by_format_1(project, file, texts)
    project.add([file])
    again = project.add([file])
    assert (len(list(project.documents())), again.added, again.changed) == (count, 0, 0)
    assert set(texts) <= every_text(project)
    now = {(one.title, one.text, one.date) for one in project.documents()}
    assert {(one.title, one.text, one.date) for one in read_file(File(name, data))} <= now


@pytest.mark.parametrize(
    ("text", "count"), [("\n".join(LINES), 1), (CATALOGUE, 3)], ids=["text", "catalogue"]
)
def test_a_copy_of_what_format_1_stored_is_not_doubled(tmp_path, text, count):
    project = Project(tmp_path / "p")
    for name in "a.txt", "b.txt":
        (tmp_path / name).write_bytes(text.encode())
    stored_by_format_1(project, tmp_path / "a.txt", [text])
    for name in "b.txt", "a.txt":
        project.add([tmp_path / name])
        assert len(list(project.documents())) == count


def test_a_moved_file_that_format_1_read_worse_is_not_doubled(tmp_path):
    project = Project(tmp_path / "p")
    (file := tmp_path / "a.pdf").write_bytes(PAPER)
    stored_by_format_1(project, file, [read("a.pdf", PAPER).whole[::-1]])
    (tmp_path / "new").mkdir()
    report = project.add([file.rename(tmp_path / "new" / "a.pdf")])
    assert (report.added, report.changed) == (0, 1)


def test_radicals_copied_from_a_pdf_are_found_as_their_characters(tmp_path):
    project = Project(tmp_path / "p")
    project.add([FILES / "radical-codepoints" / "从PDF复制.txt"])
    assert [len(list(project.search(word))) for word in ("村民", "部门")] == [1, 1]
