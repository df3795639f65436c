"""Addresses that a page writes in scripts, and what each link is to its page."""

import pytest

from crawler import Article, Reason, Role
from crawler.reading.article import read_page

ROOT = "http://paper.example.com"
PROSE = "河西大桥今天凌晨恢复通车，此前它因更换桥面封闭了四个月。交管部门提醒，货车仍须绕行环城北路，限速保持不变。"
MENU = "<div>" + "".join(f'<a href="/m{n}/">{name}频道</a>' for n, name in enumerate("甲乙丙丁戊")) + "</div>"
ROW = '<li><a href="{0}">{1}</a><span>2024-03-05</span></li>'
UNDATED = '<li><a href="{0}">{1}</a></li>'


def rows(row=ROW, folder="a", towns="东南西北"):
    return "".join(
        row.format(f"/{folder}/{n}.html", f"{town}镇新建的农贸市场下月开门") for n, town in enumerate(towns)
    )


LIST = f"<ul>{rows()}</ul>"
ITEMS = [f"/a/{n}.html" for n in range(4)]


def read(body, path="/news/", title="政务动态_河西县人民政府"):
    return read_page(f"<title>{title}</title>{body}".encode(), ROOT + path)


def paths(reading, role):
    return [url.removeprefix(ROOT) for url, lead in reading.links.items() if lead.role is role]


@pytest.mark.parametrize(
    "row",
    [
        ROW,
        UNDATED,
        """<li><a href="#" onclick="window.open('{0}','_blank');return false">{1}</a></li>""",
        """<li><a href="JavaScript:location.href='{0}'">{1}</a></li>""",
        """<li><a href="javascript:showDetail(7, '{0}')">{1}</a></li>""",
        """<li><a onclick='top.location = "{0}"'>{1}</a></li>""",
        """<div onclick="goUrl('{0}')"><h3>{1}</h3><p>2024-03-05</p></div>""",
        """<script>document.write("<li><a href=\\"{0}\\">{1}<\\/a></li>");</script>""",
        """<li><script>var url = '{0}', name = '{1}';
           document.writeln('<a href="' + url + '">' + name + '</a>')</script></li>""",
        '<li><a href="/m1/">[乙频道]</a><a href="{0}">{1}</a> 2024/3/5</li>',
        '<li><a href="{0}"><img src="p.jpg"></a><h3><a href="{0}">{1}</a></h3><p>摊位已经全部租出。</p></li>',
    ],
)
def test_entries_are_found_however_they_are_written(row):
    reading = read(f"{MENU}<ul>{rows(row)}</ul>")
    assert (reading.content.reason, paths(reading, Role.ITEM)) == (Reason.LIST, ITEMS)


@pytest.mark.parametrize(
    "code",
    [
        """<a href="#" onclick="location.href='/find?q=' + box.value">查找</a>""",
        """<script>document.write('<a href="/a/' + id + '.html">大桥通车</a>')</script>""",
        """<script>// document.write('<a href="/old.html">旧版</a>')</script>""",
        """<a href="javascript:alert('已收藏')">收藏</a>""",
    ],
)
def test_an_address_that_is_not_written_out_is_not_guessed(code):
    assert set(read(code).links) <= {ROOT + "/news/"}


@pytest.mark.parametrize(
    "around",
    [
        f"<aside><ul>{rows(folder='b', towns='前后左右上下')}</ul></aside>",
        f"<div class='side'><ul>{rows(UNDATED, 'b', '前后左右上下')}</ul></div>",
        f"<div class='sidebar'><ul>{rows(folder='b')}</ul></div>",
        f"<div><h3>热点新闻</h3><ul>{rows(folder='b')}</ul></div>",
        f"<div class='r'><ul>{rows(UNDATED, 'b')}</ul></div>",
        "<div class='r'><a href='/b/1.html'>全县安全生产专项整治行动专题</a></div>",
    ],
)
@pytest.mark.parametrize("pager", ["", "<p><a href='index_1.html'>下一页</a></p>"])
def test_side_bars_hold_no_entries(around, pager):
    assert paths(read(f"{MENU}<div><div>{LIST}{pager}</div>{around}</div>"), Role.ITEM) == ITEMS


@pytest.mark.parametrize(
    ("row", "date"),
    [
        ('<li><a href="{0}">{1}</a>[2024年3月5日]</li>', "2024-03-05"),
        ('<li><a href="{0}"><b>05</b><i>2024-03</i><h3>{1}</h3></a></li>', "2024-03-05"),
        ('<li><p>03-05</p><p>2024</p><a href="{0}">{1}</a></li>', "2024-03-05"),
        ('<dt><a href="{0}">{1}</a></dt><dd>发布时间：2024.03.05</dd>', "2024-03-05"),
        ('<a href="{0}">{1}</a> (2024-03-05 08:00)<br>', "2024-03-05"),
        ('<li><a href="{0}">2020年6月30日{1}</a><span>03-05</span></li>', None),
    ],
)
def test_an_entry_has_the_day_that_stands_beside_it(row, date):
    links = read(f"<div>{rows(row)}</div>").links
    assert [(lead.role, lead.date) for lead in links.values()] == [(Role.ITEM, date)] * 4


def test_hanweb_lists_are_read_with_their_next_group():
    records = rows(f"<record><![CDATA[{ROW}]]></record>")
    store = f'<datastore><nextgroup><![CDATA[<a href="/proxy.jsp?page=1"></a>]]></nextgroup><recordset>{records}</recordset></datastore>'  # noqa: E501
    for reading in (
        read(f'<script type="text/xml">{store}</script>'),
        read_page(store.encode(), ROOT + "/p.jsp"),
    ):
        assert (paths(reading, Role.ITEM), paths(reading, Role.PAGE)) == (ITEMS, ["/proxy.jsp?page=1"])


@pytest.mark.parametrize(
    ("body", "targets"),
    [
        ("<script>location='/cn/'</script>", ["/cn/"]),
        ("""<body onload="window.location.assign('/cn/')">正在跳转……""", ["/cn/"]),
        ("""<script>setTimeout("self.location.href='/cn/'", 500)</script>""", ["/cn/"]),
        ("<script>var to = '/cn/';\nwindow.location.href = to;</script>", ["/cn/"]),
        ("<script>if (isPhone()) location.href='/m/'; else location.href='/cn/'</script>", ["/m/", "/cn/"]),
        (f"{MENU}<script>location.replace('/cn/')</script>", ["/cn/"]),
        ("<frameset><frame src='/cn/'></frameset>", ["/cn/"]),
        ("<div id=app></div><script>if (!token) location.href='/login'</script>", []),
        (f"{LIST}<meta http-equiv=refresh content='600;url=/'>", []),
        ("<p>您访问的页面不存在。</p><script>location.href='/'</script>", []),
    ],
)
def test_a_page_that_only_sends_its_reader_on_is_a_redirect(body, targets):
    assert paths(read(body), Role.REDIRECT) == targets


@pytest.mark.parametrize(
    "embedding",
    [
        '<div pdfsrc="/f/1.pdf"></div>',
        '<embed src="../f/1.pdf#toolbar=0">',
        '<object data="/f/1.pdf"></object>',
        '<iframe src="/pdfjs/web/viewer.html?file=%2Ff%2F1.pdf"></iframe>',
        '<div id="content"></div><script>PDFObject.embed("/f/1.pdf", "#content")</script>',
        '<p>附件：<a href="/f/1.pdf">河西县大桥通车方案全文.pdf</a></p>',
    ],
)
@pytest.mark.parametrize("text", ["", PROSE])
def test_an_embedded_file_is_followed(embedding, text):
    reading = read(f"{MENU}<h1>大桥通车</h1><p>{text}</p>{embedding}", title="大桥通车")
    assert paths(reading, Role.FILE) == ["/f/1.pdf"]
    assert getattr(reading.content, "reason", None) is not Reason.SCRIPTED


VARIABLES = """var currentPage = {};//所在页从0开始\nvar countPage = 3//共多少页
    document.write("<a href=\\"index.htm\\">首页</a><a href=\\"index"+"_" + nextPage + "."+"htm\\">下一页</a>");"""


@pytest.mark.parametrize(
    ("path", "code", "pages"),
    [
        ("", 'createPageHTML(3, 0, "index", "html");', "index_1.html index_2.html"),
        ("index_2.html", 'createPageHTML(3, 2, "index", "html");', "index.html"),
        ("", 'createPageHTML(1, 0, "index", "html");', ""),
        ("", "createPageHTML('2','0','default','shtml','black',31)", "default_1.shtml"),
        ("list.shtml", "createPageHTML('page_div',3, 1,'list','shtml',50);", "list_2.shtml list_3.shtml"),
        ("", 'pageControl(900, 0, "i", "htm", 10)', "i_1.htm i_2.htm i_3.htm i_4.htm i_5.htm"),
        ("", 'var countPage=2, currentPage=0; createPageHTML(countPage, currentPage, "i", "htm")', "i_1.htm"),
        ("", VARIABLES.format(0), "index_1.htm index_2.htm"),
        ("index_1.htm", VARIABLES.format(1), "index.htm index_2.htm"),
    ],
)
def test_a_pager_is_worked_out_from_its_count_and_name(path, code, pages):
    reading = read(f"{LIST}<div class='page'><script>{code}</script></div>", f"/news/{path}")
    assert paths(reading, Role.PAGE) == [f"/news/{page}" for page in pages.split()]
    assert not reading.scripted_pager


@pytest.mark.parametrize(
    ("pager", "is_flagged"),
    [
        ("<a href='javascript:go(2)'>下一页</a>", True),
        ("<a href='#' onclick='go(2)'><span>下一页 &gt;</span></a>", True),
        ("<button>加载更多</button>", True),
        ("<span>1</span><span>2</span><span>下一页</span>", True),
        ("<script>var pageCount = 0, pageNo = 1</script><button>加载更多</button>", True),
        ("<div id='pager'></div><script src='/p.js'></script>", True),
        ("<script>var currentPage = 0; var countPage = 9; draw()</script>", True),
        ("<script>$('#p').jpage({totalRecord: 90})</script>", True),
        ("<script>$('#p').jpage({totalRecord: 4})</script>", False),
        ("共1页 <a href='javascript:;'>下一页</a>", False),
        ("<a class='disabled' href='#'>下一页</a>", False),
        ("<a href='?page=1'>上一页</a><a href='javascript:;'>下一页</a>", False),
        ("<a href='javascript:;' onclick=\"location='?page=2'\">下一页</a>", False),
        ("<a href='/other/'>查看更多</a>", False),
    ],
)
def test_a_pager_that_cannot_be_followed_is_flagged(pager, is_flagged):
    assert read(f"{LIST}<div>{pager}</div>").scripted_pager is is_flagged


def test_numbers_turn_the_page_only_in_a_pager():
    days = "".join(f"<td><a href='/day/2024-3-{day}'>{day}</a></td>" for day in (1, 2))
    reading = read(f"{LIST}<p><a href='index_2.html'>2</a></p><table><tr>{days}</tr></table>")
    assert paths(reading, Role.PAGE) == ["/news/index_2.html"]


def test_an_articles_related_links_are_no_entries():
    reading = read(f"<h1>大桥通车</h1><p>{PROSE * 3}</p>{LIST}", title="大桥通车")
    assert isinstance(reading.content, Article)
    assert paths(reading, Role.ITEM) == []


def test_a_list_that_a_script_is_to_fill_needs_a_browser():
    assert (
        read(f"{MENU}<ul id='newsList'></ul><script src='/l.js'></script>").content.reason is Reason.SCRIPTED
    )


@pytest.mark.parametrize(
    "body",
    [
        "<ul>" + "".join(UNDATED.format(path, "春晓") for path in ITEMS) + "</ul>",
        f"<ul>{rows(UNDATED)}</ul><div class='hot'><ul>{rows(folder='b')}</ul></div>",
        f"<div><ul>{rows(UNDATED)}</ul></div><div><h3>最新文章</h3><ul>{rows(UNDATED, 'b')}</ul></div>",
        f"<div class='has-sidebar'>{LIST}</div>",
        f"<h1>政务动态</h1><p>{PROSE * 2}</p>{LIST}",
        rows("""<div onclick="location='{0}'"><h3>{1}</h3><i>2024-03-05</i><p>""" + PROSE + "</p></div>"),
    ],
    ids=["short titles", "dated side bar", "latest", "wrapper", "blurb", "cards"],
)
def test_a_list_gives_its_own_entries(body):
    assert paths(read(MENU + body), Role.ITEM) == ITEMS


def test_a_last_page_of_two_summaries_is_still_a_list():
    entry = '<div><h3><a href="{0}">{1}</a></h3><div>2024-03-05</div><p>' + PROSE + "</p></div>"
    assert paths(read(f"<h1>政务动态</h1><div>{rows(entry, towns='东南')}</div>"), Role.ITEM) == ITEMS[:2]
