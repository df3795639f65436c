"""What real crawls of loopback sites make of split articles, templates, files, feeds and obstacles."""

import gzip
import io
import itertools

import docx
import pytest

from citu import importers
from citu.crawling.articles import texts
from citu.model.document import Document
from citu.store import documents
from citu.store.database import connect
from crawler import Article, NoArticle, Reason
from crawler.outcomes import Part
from crawler.reading.article import read_article, read_page
from tests.office_files import mhtml, ofd, saved_doc

TOWNS = "东南西北中前后左"
SLOGAN = "河西在线每天清晨更新，欢迎读者拨打热线提供身边的新闻线索。"


def story(town):
    return (
        f"{town}镇新建的农贸市场下月开门迎客，两百个摊位已经全部租出。"
        f"{town}镇的居民说，今后买菜不必再赶早班车进城，来回能省下一个多小时。"
    )


def page(title, *lines, after=""):
    return f"<title>{title}</title><h1>{title}</h1><div>{''.join(f'<p>{line}</p>' for line in lines)}</div>{after}"


def links(*paths):
    return "".join(f'<a href="{path}">{town}镇</a>' for town, path in zip(TOWNS, paths, strict=False))


def pdf(*pages, trailer=""):
    """Each page is a list of lines, set in a font that PDF readers know without its being embedded."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * place} 0 R" for place in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", font]
    for lines in pages:
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        stream = f"BT /F 12 Tf 20 TL 50 750 Td {shown}ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def wrapped(text):
    return [text[at : at + 18] for at in range(0, len(text), 18)]


def word():
    document = docx.Document()
    document.add_paragraph("摊位招租公告")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "租金"
    table.cell(1, 0).text, table.cell(1, 1).text = "蔬菜", "三百元"
    document.add_paragraph(story("南"))
    document.save(file := io.BytesIO())
    return file.getvalue()


LINES = wrapped(story("东"))
REPORT = pdf(["市场建设报告", *LINES[:2], "- 1 -"], [*LINES[2:], *wrapped(story("西")), "- 2 -"])
LOCKED = pdf(
    LINES, trailer=f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>"
)
OLD_WORD = saved_doc(version=b"\xdc\xa5\x68\0")  # Word 95


def test_add_reads_pdf_and_word_and_names_what_it_cannot(tmp_path):
    files = {"a.pdf": REPORT, "b.docx": word(), "c.pdf": pdf([]), "d.pdf": LOCKED, "e.doc": OLD_WORD}
    for name, data in (files | {"f.docx": word()[:900], "g.pdf": b"%PDF-"}).items():
        (tmp_path / name).write_bytes(data)
    found, problems = importers.read([tmp_path])
    assert [document.full_text.splitlines() for document in found] == [
        ["市场建设报告", story("东"), story("西")],
        ["摊位招租公告", "租金", "蔬菜 三百元", story("南")],
    ]
    for problem, cause in zip(
        problems, ["scan", "password", "old format", "damaged", "damaged"], strict=True
    ):
        assert cause in problem.rpartition(": ")[2]


def test_linked_files_are_read_whatever_their_address_and_type(site, project):
    files = {"/a.pdf": REPORT, "/get?id=1": word(), "/c.pdf": pdf([]), "/d.pdf": LOCKED, "/e.doc": OLD_WORD}
    site.pages = {
        path: (200, {"Content-Type": "application/octet-stream"}, data) for path, data in files.items()
    }
    site.pages["/"] = links(*files)
    tally = project.crawl(site.url)
    assert {document.title: document.text.splitlines()[-1] for document in project.documents()} == {
        "市场建设报告": story("西"),
        "摊位招租公告": story("南"),
    }
    reasons = "a scanned file without text", "a file locked with a password", "a file in Word's old format"
    assert tally.skipped == dict.fromkeys(reasons, 1)


def test_sitemaps_and_feeds_work_as_seeds(site, project):
    space = 'xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"'
    packed = gzip.compress(f"<urlset {space}><url><loc> {site.url}0 </loc></url></urlset>".encode())
    feeds = {
        "/index.xml": f"<sitemapindex {space}><sitemap><loc>{site.url}map.xml.gz</loc></sitemap></sitemapindex>",
        "/rss": '<?xml version="1.0" encoding="gb2312"?><rss><channel><item><title>农贸市场开门迎客</title>'
        f"<link>{site.url}1?a=1&b=2</link></item></channel></rss>".encode("gbk"),
        "/atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="edit" href="/no"/>'
        '<link href="/2"/></entry></feed>',
        "/map.txt": f"{site.url}3\n",
    }
    for path, body in (feeds | {"/map.xml.gz": packed}).items():
        site.pages[path] = (200, {"Content-Type": "application/octet-stream"}, body)
    for path, town in zip(["/0", "/1?a=1&b=2", "/2", "/3"], TOWNS, strict=False):
        site.pages[path] = page(f"{town}镇", story(town))
    tally = project.crawl(*(site.url + path[1:] for path in feeds))
    assert (tally.documents, tally.lists, tally.skipped) == (4, 5, {})


def test_a_sitemap_that_unpacks_without_end_is_refused():
    packed = gzip.compress(b"<urlset>" + b" " * 60 * 2**20, 1)
    assert read_page(packed, "http://paper.example.com/map.gz")[0] == NoArticle(Reason.TOO_LARGE)


@pytest.mark.parametrize("first", [0, 2])
def test_an_article_split_over_pages_is_one_document(site, project, first):
    paths = ["/a.html", "/a_2.html", "/a_3.html"]
    parts = [story("东"), story("南"), "市场的二期工程，将在明年春天动工兴建。"]
    pager = "".join(f'<a href="{path}">[{number}]</a>' for number, path in enumerate(paths, 1))
    for path, part, suffix in zip(paths, parts, ["", "(2)", "（3）"], strict=True):
        site.pages[path] = page(f"市场开门{suffix}", part, after=f"<div>{pager}</div>")
    tally = project.crawl(site.url + paths[first][1:])
    [document] = project.documents()
    assert (document.title, document.text.splitlines()) == ("市场开门", parts)
    assert document.url.endswith("/a.html")
    assert (tally.documents, tally.duplicates) == (1, 2)


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        ("/v?id=7", "/v?id=7&page=2", True),
        ("/2024/7-1.htm", "/2024/7-2.htm", True),
        ("/story/7/", "/story/7/2/", True),
        ("/v?id=7", "/v?id=8", False),
        ("/2024/7.htm", "/2024/8_2.htm", False),
    ],
)
def test_only_a_page_number_makes_addresses_parts_of_one_article(one, other, joined):
    first, second = (
        read_article(
            page("市场", story("东"), after=f'<a href="{to}">{label}</a>').encode(), f"http://a.example{at}"
        ).part
        for at, to, label in [(one, other, "下一页"), (other, one, "上一页")]
    )
    assert bool(first and second and first.series == second.series and first.number < second.number) is joined


def test_a_sites_repeated_line_is_dropped_also_from_pages_of_an_earlier_run(site, project):
    site.pages = {f"/{at}": page(f"{town}镇", story(town), SLOGAN) for at, town in enumerate(TOWNS)}
    site.pages["/"] = links(*site.pages)
    project.crawl(site.url, max_pages=3)
    assert all(SLOGAN in document.text for document in project.documents())
    project.crawl(site.url)
    assert sorted(document.text for document in project.documents()) == sorted(map(story, TOWNS))


def stored(folder, pages):
    """The texts by title, with the site settled after every page as if the crawl had been stopped there."""
    with connect(folder, create=True) as database:
        for key, title, lines, part in pages:
            texts.put(database, "site", key, Document("\n".join(lines), title, source="site"), part)
            texts.settle(database)
        return {document.title: document.text for _, document in documents.read_all(database)}


def test_texts_do_not_depend_on_the_order_of_pages(tmp_path):
    pages = [(town, town, [story(town), SLOGAN], None) for town in TOWNS[:3]]
    pages += [(f"p{n}", "长篇", [story(TOWNS[4 + n]), SLOGAN], Part("/p", n, "长篇")) for n in (1, 2)]
    expected = {town: story(town) for town in TOWNS[:3]} | {"长篇": f"{story('前')}\n{story('后')}"}
    for number, order in enumerate(list(itertools.permutations(pages))[::11]):
        assert stored(tmp_path / str(number), order) == expected


def test_a_line_comes_back_when_it_turns_out_to_be_no_template(tmp_path):
    pages = [(str(n), str(n), [story(f"第{n}"), *[SLOGAN] * (n < 4)], None) for n in range(9)]
    assert SLOGAN not in stored(tmp_path, pages[:4])["0"]
    assert SLOGAN in stored(tmp_path, pages)["0"]


def test_reprints_keep_their_story(tmp_path):
    pages = [(town, town, [f"{town}镇通讯员", story("东"), SLOGAN], None) for town in TOWNS[:5]]
    pages += [(town, town, [story(town), SLOGAN], None) for town in TOWNS[5:]]
    assert stored(tmp_path, pages)["南"] == f"南镇通讯员\n{story('东')}"


MENU = links("/a", "/b", "/c", "/d", "/e", "/f")


@pytest.mark.parametrize(
    ("html", "reason"),
    [
        ('<title>河西在线</title><div id="app">加载中…</div><script src="app.js"></script>', Reason.SCRIPTED),
        (f"{MENU}<noscript>请启用 JavaScript 后再访问。</noscript><script>go()</script>", Reason.SCRIPTED),
        (f'{MENU}<form>账号<input>密码<input type="password">请输入验证码<input></form>', Reason.LOGIN),
        (page("市场开门", "本文仅对会员开放，请登录后查看全文。", after=MENU), Reason.LOGIN),
        (page("安全验证", "请拖动滑块完成拼图", after="<script>go()</script>"), Reason.CAPTCHA),
        (
            page(
                "河西在线",
                "您的访问过于频繁，为了保障网站的正常运行，请输入下图中的验证码，通过之后即可继续浏览本站的内容。",
            ),
            Reason.CAPTCHA,
        ),
        (page("404", "五秒后回到首页", after=MENU), Reason.SOFT_404),
        (
            page(
                "河西在线",
                "很抱歉，您访问的页面不存在或者已经被删除。请检查输入的网址是否正确，或者回到首页继续浏览其他内容。",
            ),
            Reason.SOFT_404,
        ),
    ],
)
def test_a_page_in_the_way_is_named(html, reason):
    assert read_article(html.encode()) == NoArticle(reason)


@pytest.mark.parametrize(
    "text",
    [
        "警方提醒，凡是短信里写着“请输入验证码”的陌生链接都不要点开。本月全县已有三位老人因此受骗，损失两万多元。",
        "记者发现，这家公司的招聘页面已删除，客服电话也无人接听。市场监管部门表示，已经对有关情况展开了调查。",
    ],
)
def test_a_news_flash_about_such_pages_is_kept_beside_a_login_box(text):
    assert read_article(page("快讯", text, after='<input type="password">').encode()) == Article(
        "快讯", text, None
    )


def test_a_site_behind_a_login_gets_advice(site, project):
    site.pages["/"] = '<title>用户登录</title><input type="password">'
    tally = project.crawl(site.url)
    assert tally.skipped == {"needs a login": 1}
    assert "citu add" in tally.advice


def test_an_update_reads_every_part_again_and_keeps_the_template_out(site, project):
    site.pages = {f"/{at}": page(f"{town}镇", story(town), SLOGAN) for at, town in enumerate(TOWNS[:4])}
    site.pages["/a.html"] = page("长篇", story("中"), SLOGAN, after='<a href="a_2.html">下一页</a>')
    site.pages["/"] = links(*site.pages)
    back = '<a href="a.html">上一页</a>'
    site.pages["/a_2.html"] = page("长篇", story("前"), SLOGAN, after=back)
    project.crawl(site.url)
    before = {document.id: document.text for document in project.documents()}
    site.pages["/a_2.html"] = page("长篇", story("后"), SLOGAN, after=back)
    project.run("update")
    assert f"{story('中')}\n{story('前')}" in before.values()
    assert {document.id: document.text for document in project.documents()} == {
        name: text.replace(story("前"), story("后")) for name, text in before.items()
    }


def test_linked_files_in_the_formats_of_offices_are_read(site, project):
    def page(side):
        return f"<html><body><h1>{side}市场的通知</h1><p>{story(side)}</p></body></html>"

    placed = [(20, 10 * row, line) for row, line in enumerate(["东市场的通知", *LINES])]
    files = {
        "/a.wps": ("application/vnd.ms-works", saved_doc()),
        "/b.ofd": ("application/ofd", ofd(placed)),
        "/c.mht": ("message/rfc822", mhtml(page("南"))),
        "/d.doc": ("application/msword", page("西").encode("gbk")),
    }
    site.pages = {path: (200, {"Content-Type": kind}, data) for path, (kind, data) in files.items()}
    site.pages["/"] = links(*files)
    project.crawl(site.url)
    titles = {"关于开展河道清淤工作的通知", "东市场的通知", "南市场的通知", "西市场的通知"}
    assert {document.title for document in project.documents()} == titles
