import random
from html import escape

import pytest

from citu.importers.files.file import File
from citu.importers.readers import read_file
from citu.importers.texts.typesetting import Line, paragraphs
from citu.importers.texts.visible import visible_lines
from citu.model.document import Document

MENU = "<nav>" + "".join(f'<a href="/{number}">栏目{number}</a><br>' for number in range(6)) + "</nav>"
STORY = "河西镇新建的农贸市场下月开门迎客，两百个摊位已经全部租出。居民说，今后买菜不必再赶早班车进城了。"


def read(name, text, encoding="utf-8"):
    (item,) = read_file(File(name, text.encode(encoding)))
    return item


def test_a_picture_named_as_text_is_refused():
    problem = next(read_file(File("a.txt", random.Random(1).randbytes(5000))))
    assert "no text" in problem.cause


def test_markdown_reads_as_it_is_shown():
    found = read(
        "a.MD",
        "# 市场\n\n这是**“重点”**和[链接](http://a.test)![图](a.png)，增长3~5倍。\n\n"
        "- 甲\n- 乙\n\n|菜|价|\n|-|-|\n|葱|3|\n",
        "gb18030",
    )
    assert found == Document("这是“重点”和链接，增长3~5倍。\n甲\n乙\n菜 价\n葱 3", "市场")


def test_front_matter_gives_fields_and_a_rule_does_not():
    found = read("a.md", "---\ntitle: 市场\ndate: 2024-03-05\ntags: [菜价, 摊位]\n---\n正文。")
    assert found == Document("正文。", "市场", date="2024-03-05", keywords=("菜价", "摊位"))
    assert read("a.md", "---\n\n开头。\n\n---\n结尾。") == Document("开头。\n结尾。", "a")


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("<p>明天停水。</p>", "明天停水。"),
        (f"{MENU}<p>明天\n  停水。</p><script>var a</script><footer>版权</footer>", "明天停水。"),
        (f"{MENU}<p>No water tomorrow.</p>", "No water tomorrow."),
        ("<table><tr><td>葱<td>三元<tr><td>姜<td>五元</table>", "葱 三元\n姜 五元"),
        ("".join(f"<li><a href=/{word}>{word}" for word in "葱姜蒜椒韭芹"), "\n".join("葱姜蒜椒韭芹")),
        ("<font>" * 3000 + "明天停水。</body></html><p>后天恢复。", "明天停水。\n后天恢复。"),
    ],
    ids=["short", "menus", "English", "table", "links", "unclosed"],
)
def test_a_saved_page_that_is_no_article_keeps_its_text(body, text):
    assert read("a.html", f"<title>通知</title>{body}") == Document(text, "通知")


def test_a_saved_article_loses_its_surroundings_and_keeps_its_address():
    page = (
        f"<!-- saved from url=(0015)http://a.test/1 --><title>市场开业_河西网</title>{MENU}<h1>市场开业</h1>"
        f"<p>2024-03-05 10:00</p><div><p>{STORY}</p><p>{STORY}</p></div><div class=sidebar>天气：晴</div>"
    )
    assert read("a.htm", page) == Document(
        f"{STORY}\n{STORY}", "市场开业", url="http://a.test/1", date="2024-03-05"
    )


def test_no_text_is_lost_among_any_tags():
    chance = random.Random(0)
    tags = ["p", "div", "b", "table", "tr", "td", "li", "br", "pre", "a href=x", "body", "html", "font"]
    for _ in range(300):
        texts = ["".join(chance.choices("湿地𠮷a<&>。", k=3)) for _ in range(12)]
        html = "".join(f"<{chance.choice(['', '/'])}{chance.choice(tags)}>{escape(text)}" for text in texts)
        assert "".join(line.text for line in visible_lines(html)).replace(" ", "") == "".join(texts), html


def test_paragraphs_that_are_typeset_are_found_again():
    chance = random.Random(0)
    for _ in range(100):
        measure, height = chance.randint(14, 45), chance.randint(5, 30)
        lengths = [measure * chance.randint(1, 4) + chance.randint(1, measure - 2) for _ in range(40)]
        written = ["".join(chance.choices("湿地候鸟迁徙水位监测，", k=length)) + "。" for length in lengths]
        parts = [text[at : at + measure] for text in written for at in range(0, len(text), measure)]
        lines = [Line(part, 50, 50 + 10 * len(part), 10) for part in parts]
        pages = [
            [
                Line(f"湿地学报 2024年 {101 + number}", 50, 200, 9),
                *lines[at : at + height],
                Line(f"- {number} -", 0, 9, 9),
            ]
            for number, at in enumerate(range(0, len(lines), height))
        ]
        assert paragraphs(pages).split("\n") == written
