import random

import pytest

from citu.importers.files.file import File
from citu.importers.readers import read_file
from citu.model.document import Document

# A record's first line, then the lines of its title, abstract, year and keywords, then its last line.
LAYOUTS = {
    "a.ris": ("TY  - JOUR", "TI  - {}", "AB  - {}", "PY  - {}///", "KW  - {}", "ER  - "),
    "refworks.txt": ("RT Journal Article", "T1 {}", "AB {}", "YR {}", "K1 {}", "DS CNKI"),
    "endnote.TXT": ("%0 Thesis", "%T {}", "%X {}", "%D {}", "%K {}", "%W CNKI"),
    "a.NET": (
        "{Reference Type}: Book",
        "{{Title}}: {}",
        "{{Abstract}}: {}",
        "{{Year}}: {}",
        "{{Keywords}}: {}",
        "",
    ),
    "estudy.txt": (
        "DataType: 1",
        "Title-题名: {}",
        "Summary-摘要: {}",
        "Year-年: {}",
        "Keyword-关键词: {}",
        "",
    ),
}
WORDS = ["湿地", "候鸟", "迁徙路线", "水位", "监测", "保护区", "AI 模型", "VR 展示", "种群数量"]


def read(name, text, encoding="utf-8"):
    return list(read_file(File(name, text.encode(encoding))))


@pytest.mark.parametrize("name", LAYOUTS)
def test_records_that_are_written_are_read_back(name):
    first, title_line, abstract_line, year_line, keyword_line, last = LAYOUTS[name]
    chance = random.Random(name)
    for _ in range(40):
        expected, lines = [], []
        for _ in range(chance.randint(1, 5)):
            title = "的".join(chance.sample(WORDS, 3)) + "研究"
            abstract = "\n".join(
                "，".join(chance.sample(WORDS, 6)) + "。" for _ in range(chance.randint(0, 3))
            )
            year = chance.choice([None, "1998", "2024"])
            keywords = tuple(chance.sample(WORDS, chance.randint(0, 3)))
            keyword_lines = chance.choice([keywords, [";".join(keywords)], [";;".join(keywords)]])
            fields = [title_line.format(title), abstract_line.format(abstract)]
            fields += [
                "\n".join(map(keyword_line.format, keyword_lines)),
                year_line.format(year) if year else "",
            ]
            chance.shuffle(fields)
            lines += [first, *fields, chance.choice([last, ""])]
            expected.append((title, abstract, year, keywords))
        text = "\n".join(lines).replace("\n", chance.choice(["\n", "\r\n", "\r", "\r\r\n"]))
        found = read(name, text, chance.choice(["utf-8", "utf-8-sig", "utf-16", "gb18030"]))
        assert [(one.title, one.text, one.date, one.keywords) for one in found] == expected


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_file_cut_anywhere_keeps_its_whole_records(name):
    first, title, abstract, *_, last = LAYOUTS[name]
    record = "\n".join([first, title.format("湿地"), abstract.format("候鸟来了。"), last, ""])
    for end in range(len(record)):
        assert read(name, record + record[:end])[0].text.startswith("候鸟来了。")


def test_a_record_without_title_and_abstract_is_named_by_its_line():
    document, problem = read("a.txt", "%0 Book\n%T 湿地\n\n%0 Book\n%A 佚名\n")
    assert (document.title, problem.cause) == ("湿地", "line 4: it has no text")


def test_markup_goes_and_other_fields_stay():
    (found,) = read(
        "a.ris",
        "Provider: a library\n\nTY  - JOUR\nTI  - CO<sub>2</sub> &amp; 湿地\nAB  - <正>p<0.05(#br)n>30\nAU  - 甲\n"
        "AU  - 乙\nJO  - 湿地学报\nDA  - 2024/03/05/\nPY  - 2024\nUR  - http://a.test/?a=1&copy=2\nER  -",
    )
    assert found == Document(
        "p<0.05\nn>30",
        "CO2 & 湿地",
        url="http://a.test/?a=1&copy=2",
        date="2024-03-05",
        source="湿地学报",
        columns={"author": "甲; 乙", "type": "JOUR"},
    )


def test_a_record_pasted_from_a_page_may_have_hard_spaces():
    (found,) = read("a.txt", "RT\xa0Book\nT1\xa0湿地\nAB\xa0候鸟来了。")
    assert (found.title, found.text) == ("湿地", "候鸟来了。")


def test_prose_that_opens_like_a_record_stays_prose():
    text = "RT 是转发的意思。\n这篇短文说说它的来历。"
    assert [(found.text, found.title) for found in read("a.txt", text)] == [(text, "a")]


@pytest.mark.parametrize(
    "record", ["RT Thesis\nT1 {}\nAB 摘要。\n", "TY  - THES\nTI  - {}\nAB  - 摘要。\nER  - \n"]
)
def test_a_first_record_whose_opening_line_is_spoilt_is_kept(record):
    text = "导出：" + "\n".join(map(record.format, "甲乙"))
    assert [item.title for item in read_file(File("a.txt", text.encode()))] == ["甲", "乙"]
