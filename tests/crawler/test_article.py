import asyncio
import subprocess
import sys

import pytest

from crawler import Article, NoArticle, Reason
from crawler.decoding import decode
from crawler.fetching.readers import Readers
from crawler.reading.article import read_article, read_page

SIMPLIFIED = (
    "河西大桥今天凌晨恢复通车，此前它因更换桥面封闭了四个月。"
    "交管部门提醒，货车仍须绕行环城北路，限速保持不变。"
)
TRADITIONAL = (
    "河西大橋今天凌晨恢復通車，此前它因更換橋面封閉了四個月。"
    "交管部門提醒，貨車仍須繞行環城北路，限速保持不變。"
)
MENU = "".join(
    f'<a href="/{place}">{name}</a>' for place, name in enumerate(["要闻", "本地", "体育", "文化", "视频"])
)
HEADLINES = [f"{town}镇新建的农贸市场，下月开门迎客" for town in "东南西北中前后左右上"]


def page(body, title="大桥通车", head=""):
    return (
        f"<html><head><title>{title}</title>{head}</head><body><header><p>河西在线</p><nav>{MENU}</nav></header>"
        f"{body}<footer>版权所有 2001-01-01</footer></body></html>"
    )


def read(*parts, url=None, **named):
    return read_article(page(*parts, **named).encode(), url)


@pytest.mark.parametrize("declared", ["", "utf-8", "gb2312", "big5", "iso-8859-1"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [(SIMPLIFIED, "utf-8"), (SIMPLIFIED, "gbk"), (TRADITIONAL, "big5")],
    ids=["utf-8", "gbk", "big5"],
)
def test_the_declared_charset_changes_nothing(text, encoding, declared):
    html = f'<meta charset="{declared}"><title>消息</title><p>{text}</p>'
    assert read_article(html.encode(encoding)) == Article("消息", text, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_a_stray_nul_does_not_hide_the_encoding(encoding):
    assert decode(f"A\0{SIMPLIFIED}\n".encode(encoding)) == f"A{SIMPLIFIED}\n"


def test_a_news_flash_is_kept_without_the_menus_around_it():
    marked = SIMPLIFIED.replace("四个月", "<span>四个月</span>")
    assert read(f"<h1>大桥通车</h1><p>{marked}</p>") == Article("大桥通车", SIMPLIFIED, None)


def test_a_short_article_beside_many_links_is_kept():
    related = "".join(f'<li><a href="/n">{headline}</a></li>' for headline in HEADLINES)
    assert SIMPLIFIED in read(f"<article><p>{SIMPLIFIED}</p></article><aside><ul>{related}</ul></aside>").text


def test_the_article_is_the_prose_under_its_headline_without_what_surrounds_it():
    body = [f"第{number}段：{SIMPLIFIED}" for number in "一二三"]
    others = "".join(f'<div><h3><a href="/n">{line}</a></h3><p>{TRADITIONAL}</p></div>' for line in HEADLINES)
    html = (
        f"<h1>大桥通车</h1><div>来源：本站</div><div><p>{body[0]}</p>{body[1]}<br>{body[2]}"
        "<p>（责任编辑：本站）</p><p>本站专稿，未经授权不得转载。</p></div>"
        f'<div class="comments"><p>{TRADITIONAL * 4}</p></div><div>{others}</div>'
    )
    assert read(html).text.splitlines() == body


def test_text_after_an_early_end_tag_is_read():
    assert SIMPLIFIED in read(f"</body></html><p>{SIMPLIFIED}</p>").text


def test_tables_come_out_as_plain_rows():
    table = "<table><tr><th>车型</th><th>限速</th></tr><tr><td>客车</td><td>六十</td></tr></table>"
    text = read(f"<article><p>{SIMPLIFIED * 5}</p>{table}</article>").text
    assert text.splitlines()[1:] == ["车型 限速", "客车 六十"]


@pytest.mark.parametrize(
    "entry",
    [
        '<li><a href="/n">{}</a> 2024-05-06</li>',
        '<div><h3><a href="/n">{0}</a></h3><p>据了解，{0}，摊位已经全部租出。居民都说好。</p></div>',
    ],
)
def test_headlines_with_or_without_summaries_are_a_list(entry):
    assert read(f"<main>{''.join(map(entry.format, HEADLINES))}</main>") == NoArticle(Reason.LIST)


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        (b"", Reason.TOO_SHORT),
        (b"<div id=app></div><script>start()</script>", Reason.SCRIPTED),
        ("<p>页面建设中。</p>".encode(), Reason.TOO_SHORT),
        (b"<p>The bridge opened again this morning, after four months of repairs.</p>", Reason.NOT_CHINESE),
    ],
)
def test_what_is_no_article_says_why(html, reason):
    assert read_article(html) == NoArticle(reason)


@pytest.mark.parametrize(
    ("tab", "headings", "title"),
    [
        ("大桥今晨通车_本地_河西在线", "", "大桥今晨通车"),
        ("GPT-4进了课堂-河西在线", "", "GPT-4进了课堂"),
        ("视点|大桥今晨通车-河西在线", "<h1>河西在线</h1><h1>视点|大桥今晨通车</h1>", "视点|大桥今晨通车"),
        (
            "河西在线 - 封闭四个月的大桥今晨通车",
            "<h1>河西在线</h1><h2>封闭四个月的大桥今晨通车</h2>",
            "封闭四个月的大桥今晨通车",
        ),
        ("大桥 - 河西百科，人人可写的百科", "<h1>大桥[编辑]</h1>", "大桥"),
        ("", "<h1>大桥今晨通车</h1>", "大桥今晨通车"),
    ],
)
def test_the_title_is_the_articles_own(tab, headings, title):
    assert read(f"{headings}<p>{SIMPLIFIED}</p>", title=tab).title == title


@pytest.mark.parametrize(
    ("head", "dateline", "url", "date"),
    [
        ('<meta name="PubDate" content="2024-03-05 08:00">', "", None, "2024-03-05"),
        ("", "<div>2024年3月5日 来源：本站</div>", None, "2024-03-05"),
        ("", "", "http://paper.example.com/2024/0305/1.html", "2024-03-05"),
        ("", "<dl><dt>建成时间</dt><dd>1998年7月1日</dd></dl>", None, None),
        (
            '<meta name="PubDate" content="2024-03-04T23:00:00Z">',
            "<div>2024-03-05 07:00</div>",
            None,
            "2024-03-05",
        ),
        ("", "", "http://paper.example.com/202403/t20240305_1.html", "2024-03-05"),
        ("", "<div>2024-13-45</div>", None, None),
        ("", "<p>1998年7月1日，大桥建成。</p>", None, None),
    ],
)
def test_a_date_is_read_only_where_the_page_states_its_own(head, dateline, url, date):
    assert read(f"<h1>大桥通车</h1>{dateline}<p>{SIMPLIFIED}</p>", head=head, url=url).date == date


def test_links_follow_base_frames_and_refreshes():
    html = b"""<base href="/b/"><meta http-equiv="Refresh" content="0; URL=next">
        <a href="a#x">1</a><a href=" a ">2</a><a href="http://[">3</a><iframe src="../f"></iframe>"""
    links = read_page(html, "http://paper.example.com/x/y").links
    assert list(links) == [f"http://paper.example.com/{path}" for path in ("b/next", "b/a", "f")]


def test_a_page_that_takes_too_long_costs_only_itself():
    async def read_both():
        readers = Readers(timeout=1.5)
        try:
            slow = await readers.read(f"<div><p>{SIMPLIFIED}</p></div>".encode() * 200_000, "")
            return slow[0], (await readers.read(page(f"<p>{SIMPLIFIED}</p>").encode(), ""))[0].text
        finally:
            readers.close()

    assert asyncio.run(read_both()) == (NoArticle(Reason.UNREADABLE), SIMPLIFIED)


@pytest.mark.parametrize(
    ("modules", "heavy"),
    [("crawler, citu.crawling", {"scrapy", "trafilatura"}), ("crawler.reading.article", {"scrapy"})],
)
def test_imports_stay_light(modules, heavy):
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], encoding="utf-8"
    )
    assert not heavy & set(loaded.split())
