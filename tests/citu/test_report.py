import json
import re
import shutil
import zipfile
from collections import Counter

import docx
import pytest
from lxml import etree

from citu import Home, Project, Selection, UserError
from citu.exports.report.course import span
from tests.awkward import NAME, awkward
from tests.chat_servers import chat_server
from tests.citu.test_exports import lines

DISHES = "牛肉面 酸菜鱼 小笼包 麻辣烫 炒米粉 黄焖鸡".split()  # noqa: SIM905
LATE = (
    "送餐太慢了，{}等了两个小时才到。",
    "骑手迷路，送餐超时，{}都凉了。",
    "下单很久也没人送餐，催单之后{}才出门。",
)
SALTY = ("{}的味道太咸，盐放多了。", "厨师手艺退步，{}味道又咸又油。", "调料太重，{}咸得吃不出别的味道。")


class Report:
    def __init__(self, project, file, selection=None, language="en"):
        project.export(file, selection, language=language)
        self.file = docx.Document(file)
        self.text = "\n".join(paragraph.text for paragraph in self.file.paragraphs)
        captions = [text for text in self.styled("Caption") if text.startswith(("Table", "表"))]
        cells = [[[cell.text for cell in row.cells] for row in table.rows] for table in self.file.tables]
        self.tables = {text.partition("  ")[2]: rows for text, rows in zip(captions, cells, strict=True)}

    def styled(self, style):
        return [paragraph.text for paragraph in self.file.paragraphs if paragraph.style.name == style]


@pytest.fixture(scope="module")
def reviews(tmp_path_factory):
    """Complaints of saltiness give way to those of lateness in 2024. One is very old, and one undated."""
    rows = [
        {"text": forms[n % 3].format(DISHES[n // 3 % 6]), "date": str(year), "门店": shop, "备注": ""}
        for year, late, salty in ((2022, 10, 50), (2023, 10, 50), (2024, 55, 5))
        for forms, shop, count in ((LATE, "东店", late), (SALTY, "西店", salty))
        for n in range(count)
    ]
    rows += [rows[0] | {"date": "1999"}, rows[0] | {"date": ""}]
    project = Project(tmp_path_factory.mktemp("reviews"))
    project.upload(
        "评论.jsonl", "\n".join(json.dumps(row | {"id": f"r{n}"}) for n, row in enumerate(rows)).encode()
    )
    for region, shop in zip(project.build(regions=2).children(), ("东店", "西店"), strict=True):
        project.corrections.move(Selection(columns={"门店": shop}), region.id)
        project.corrections.rename_region(region.id, f"{shop}的问题")
    project.themes.add("迟到", "太慢 OR 超时")
    return project


def test_a_report_has_its_chapters_and_the_true_figures(reviews, tmp_path):
    report = Report(reviews, tmp_path / "a.docx")
    salty, late = "西店的问题", "东店的问题"
    chapters = "Main findings|Sources and dates|The map|The regions|The themes|What is rising|Method"
    assert report.styled("Heading 1") == [f"{n} {name}" for n, name in enumerate(chapters.split("|"), 1)]
    assert report.styled("Heading 2") == [f"4.1 {salty}", f"4.2 {late}"]
    assert report.tables["The regions by size"][1:] == [
        [f"1. {salty}", "105", "57.7%", "Falling"],
        [f"2. {late}", "77", "42.3%", "Rising"],
    ]
    assert report.tables["Region × year"][::2] == [
        ["Region", "2022", "2023", "2024"],
        [f"2. {late}", "↓10", "↓10", "↑55"],
    ]
    assert report.tables["Region × 门店"][2] == [f"2. {late}", "↓0 (0%)", "↑77 (100%)"]
    assert report.tables["The themes and their sizes"][1] == ["迟到", "太慢 OR 超时", "53", "29.1%"]
    phrase, *shares = report.tables["Rising phrases, with the share of texts that hold each"][1]
    holding = Counter(document.date for document in reviews.documents() if phrase in document.text)
    assert shares == [f"{(holding['2022'] + holding['2023']) / 120:.1%}", f"{holding['2024'] / 60:.1%}"]
    for said in (
        "182 documents, all from 评论.jsonl. Its dates are 1999–2024.",
        "for want of a date: 1 document.",
        "rose from 16.7% in 2022–2023 to 91.7% in 2024",
        "门店: 东店 (77)",
        "own themes: “迟到” (29.1%)",
        "门店: 西店 (105), 东店 (77)",
    ):
        assert said in report.text
    texts = {document.id: document.text for document in reviews.documents()}
    quotes = [
        re.fullmatch(r"“(.+)” — document (r\d+), 评论.jsonl.*", text) for text in report.styled("Quote")
    ]
    assert len(quotes) == 6 and all(texts[quote[2]] == quote[1] for quote in quotes)
    assert len(report.file.inline_shapes) == 4


def test_a_report_bears_the_name_that_the_project_has_now(reviews, tmp_path):
    Home().rename(reviews, "外卖: 2024")
    assert Report(reviews, tmp_path / "a.docx").styled("Subtitle")[0].startswith("外卖: 2024 · ")


def test_a_report_follows_the_selection_and_says_so_in_chinese(reviews, tmp_path):
    report = Report(reviews, tmp_path / "a.docx", Selection("送餐", since="2024"), "zh")
    assert "资料共 55 篇文档" in report.text and "筛选条件的资料：“送餐”、2024" in report.text
    assert "无法判断什么在上升" in report.text and "咸" not in report.text + str(report.tables)
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", report.text)
    with pytest.raises(UserError, match="No document matches"):
        reviews.export(tmp_path / "a.docx", Selection("查无此词"))


def test_a_report_of_one_undated_document_says_what_it_can(reviews, tmp_path):
    project = Project(tmp_path / "one")
    project.upload("a.txt", LATE[0].format("饭").encode())
    with pytest.raises(UserError, match="not on a map"):
        project.export(tmp_path / "a.docx")
    project.build()
    report = Report(project, tmp_path / "a.docx")
    assert "None of it is dated." in report.text and len(report.styled("Quote")) == 1


def test_a_removed_source_is_no_correction_of_the_authors(reviews, tmp_path):
    project = Project(shutil.copytree(reviews.folder, tmp_path / "copy"))
    project.upload("广告.txt", "限时优惠，欢迎来电咨询。".encode())
    project.sources.remove("广告.txt")
    assert "The author made 4 corrections to the map." in Report(project, tmp_path / "a.docx").text


def test_the_command_writes_in_the_terminals_language(reviews, citu, tmp_path, monkeypatch):
    monkeypatch.setenv("CITU_LANGUAGE", "zh")
    assert citu("export", "报告.DOCX", "-p", reviews.folder).returncode == 0
    file = docx.Document(tmp_path / "报告.DOCX")
    assert file.paragraphs[0].text == "文本主题分析报告"
    assert 'w:eastAsia="SimSun"' in file.styles["Normal"].element.xml
    assert "PAGE" in file.sections[0].footer._element.xml


def test_users_text_stays_text(sample_project, tmp_path):
    project = awkward(sample_project, tmp_path / "project")
    odd = "<w:p/>{0}$x^$\x0b\x01\ufffe&amp;"
    row = {"title": odd, "text": "汽车 <&> 涨价了。", "source": odd, "date": "2024", odd: odd}
    project.upload("odd.jsonl", "\n".join(json.dumps(row | {"id": f"odd{n}"}) for n in range(30)).encode())
    project.build()
    project.themes.add("$\\frac$<b>", f'汽车 OR "{odd}"')
    report = Report(project, tmp_path / "a.docx")
    assert any(NAME in heading for heading in report.styled("Heading 2"))
    assert ["<w:p/>{0}$x^$ &amp;", "30"] in [row[:2] for row in report.tables["The sources"]]
    assert report.tables["The themes and their sizes"][1][0] == "$\\frac$<b>"
    with zipfile.ZipFile(tmp_path / "a.docx") as parts:
        fields = etree.fromstring(parts.read("word/document.xml")).iterfind(".//{*}instrText")
        assert {field.text.split()[1] for field in fields} == {"Figure", "Table"}
        assert b"External" not in parts.read("word/_rels/document.xml.rels")


def test_a_models_words_are_marked_in_the_report(sample_project, tmp_path):
    project = Project(shutil.copytree(sample_project.folder, tmp_path / "copy"))
    first = project.atlas().children()[0]
    with chat_server() as server:
        project.naming(server.url, "小模型").ask()
    report = Report(project, tmp_path / "a.docx")
    assert any(heading.endswith(f"[AI] 名称1 · {first.label}") for heading in report.styled("Heading 2"))
    assert "[AI] Summary by the language model 小模型: 摘要1。 (It cites [“" in report.text
    assert "written by a language model (小模型), and may be wrong" in report.text


def test_an_exported_page_carries_the_tables(reviews, tmp_path):
    for suffix in (".html", ".jsonl"):
        reviews.export(tmp_path / f"a{suffix}", Selection(since="2023"))
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    tables = json.loads(re.search('id="snapshot">(.*?)</script>', page)[1])["tables"]
    assert {(table["rows_are"], table["by"]) for table in tables} == {
        (rows, by) for rows in ("regions", "themes") for by in ("year", "门店")
    }
    counts = {
        (row["region"], year): count
        for row in tables[0]["rows"]
        for year, count in zip(tables[0]["values"], row["counts"], strict=True)
    }
    assert counts == Counter((row["region"], row["date"]) for row in lines(tmp_path / "a.jsonl").values())


def test_weeks_are_told_by_their_days():
    assert span("2020-W53", "2021-W02") == "2020-12-28 – 2021-01-17"
