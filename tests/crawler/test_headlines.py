"""Titles, short notices, home pages, hidden text and dates in scripts."""

import pytest

from crawler import Article, NoArticle, Reason
from crawler.reading.article import read_article

HEADLINE = "河西大桥今晨恢复通车"
PROSE = "河西大桥今天凌晨恢复通车，此前它因更换桥面封闭了四个月。交管部门提醒，货车仍须绕行环城北路，限速保持不变。"
NOTICE = "因管道检修，城东片区明天上午停水四小时，请居民提前储水。"
DATELINE = "<div>发布时间：2024-03-05 来源：本站</div>"
OTHERS = [f"{town}镇新建的农贸市场下月开门迎客" for town in "东南西北中前"]


def read(body, tab=HEADLINE, head=""):
    return read_article(f"<head><title>{tab}</title>{head}</head><body>{body}</body>".encode())


def entries(entry, count=6):
    return "".join(entry.format(f'<a href="/{n}.html">{text}</a>') for n, text in enumerate(OTHERS[:count]))


@pytest.mark.parametrize(
    "tab",
    [
        "{} 河西县人民政府",
        "{}-河西省住房和城乡建设厅建筑市场监督管理中心",
        "{}-河西大学 新闻网",
        "{} 通知公告 河西县交通运输局",
        "{}—河西日报",
        "河西县人民政府 政务动态 {}",
        "河西县人民政府门户网站-{}",
    ],
)
@pytest.mark.parametrize("heading", ["", "<h1>{}</h1>", "<table><tr><td><b>{}</b></td></tr></table>"])
def test_the_names_around_a_headline_are_dropped(tab, heading):
    assert read(f"{heading.format(HEADLINE)}<p>{PROSE}</p>", tab.format(HEADLINE)).title == HEADLINE


@pytest.mark.parametrize("title", ["远程会诊连通海岛卫生院", "本周民生快讯", "停水通知"])
@pytest.mark.parametrize(
    ("tab", "heading"),
    [("{}_健康_河西日报", "<h1>{}</h1>"), ("{}_健康_河西日报", ""), ("通知公告", "<h2>{}</h2>")],
)
def test_a_headline_may_end_as_the_name_of_an_office_or_a_section_does(title, tab, heading):
    assert read(f"{heading.format(title)}{DATELINE}<p>{PROSE * 2}</p>", tab.format(title)).title == title


@pytest.mark.parametrize(
    "tab", ["河西日报数字报", "通知公告", "新闻详情-河西大学", "河西县人民政府", "", "河西发布"]
)
@pytest.mark.parametrize(
    "heading",
    [
        f"<h1>{HEADLINE}</h1>",
        f"<h3>{HEADLINE}</h3>",
        f"<div class='art_tit'>{HEADLINE}</div>",
        f"<p>办好民生实事 增进群众福祉</p><p style='font-size:24px'><b>{HEADLINE}</b></p>",
    ],
)
def test_a_tab_that_names_only_the_section_or_the_site_gives_way_to_the_headline(tab, heading):
    body = (
        f"<h2>通知公告</h2><div>当前位置：首页 > 正文</div>{heading}{DATELINE}<div><p>{PROSE * 2}</p></div>"
    )
    assert read(body, tab) == Article(HEADLINE, PROSE * 2, "2024-03-05")


@pytest.mark.parametrize(
    "title",
    [
        "大桥通车 货车仍须绕行",
        "迎接开学 县长走访河西中学",
        "河西县图书馆",
        "2023-2024学年校历",
        "喜报：河西大学",
    ],
)
@pytest.mark.parametrize("heading", ["<h1>{}</h1>", "<div class='title'>{}</div>"])
def test_a_headline_keeps_its_own_spaces_and_names(title, heading):
    body = f"{heading.format(title)}{DATELINE}<p>{PROSE}</p><h2>一、绕行路线和时间安排</h2><p>{PROSE}</p>"
    assert read(body, f"{title}_河西在线").title == title


@pytest.mark.parametrize(
    ("tab", "top", "title"),
    [
        ("乡镇风采", f"<h2>乡镇风采</h2><div class=title>{HEADLINE}</div>{DATELINE}", HEADLINE),
        ("河西先锋", f"<h1>河西先锋</h1><p><a href=/>首页</a></p><h1>{HEADLINE}</h1>", HEADLINE),
        ("河西日报-第02版：综合", f"<h3>办好民生实事 增进福祉</h3><h1>{HEADLINE}</h1>", HEADLINE),
        (
            "河西县人民政府",
            f"<div class=title>河西县公路局<br>关于绕行的通告</div>{DATELINE}",
            "河西县公路局关于绕行的通告",
        ),
        (
            "河西发力建设智慧医院_河西网",
            "<h1>河西发力建设智慧医院</h1><h2>一、挂号不再排长队</h2>",
            "河西发力建设智慧医院",
        ),
        (
            "全力做好防汛工作_河西网",
            f"<h1>全力做好防汛工作</h1><h2>县长在会议上强调</h2>{DATELINE}",
            "全力做好防汛工作",
        ),
        ("大桥通车_河西网", f"<h1>大桥通车</h1><h2>——记河西公路局的四个月</h2>{DATELINE}", "大桥通车"),
        ("河西大桥今晨恢...-河西网", f"<h1>{HEADLINE}</h1>{DATELINE}", HEADLINE),
    ],
)
def test_the_headline_is_told_from_the_lines_around_it(tab, top, title):
    assert read(f"{top}<p>{PROSE}</p>", tab).title == title


@pytest.mark.parametrize(
    "related",
    [
        f"<ul>{entries('<li>{} 2024-01-02</li>')}</ul>",
        f"<h3>相关阅读</h3>{entries('<p>{}</p>')}",
        f"<div>{entries(f'<div><h4>{{}}</h4><p>{PROSE}</p></div>')}</div>",
        f"<div><b>推荐新闻</b><dl>{entries(f'<dt>{{}}</dt><dd>{PROSE}</dd>', 2)}</dl></div>",
        f"<dl>{entries(f'<dt>{{}}</dt><dd>{PROSE}</dd>')}</dl>",
    ],
)
@pytest.mark.parametrize("notice", [f"<div><p>{NOTICE}</p></div>", NOTICE])
def test_a_short_notice_is_kept_without_the_items_under_it(notice, related):
    found = read(f"<div><h1>停水通知</h1>{DATELINE}{notice}{related}</div>", "停水通知")
    assert found == Article("停水通知", NOTICE, "2024-03-05")


@pytest.mark.parametrize("heading", ["", "<h1>河西职业学院</h1><div>今天是2024年3月5日 星期二</div>"])
def test_a_home_page_with_a_blurb_is_a_list(heading):
    body = f"{heading}<div><p>{PROSE * 2}</p></div><ul>{entries('<li>{}</li>')}</ul>"
    assert read(body, "河西职业学院") == NoArticle(Reason.LIST)


@pytest.mark.parametrize(
    ("hidden", "style"),
    [
        ('<span style="DISPLAY: none">{}</span>', ""),
        ('<span style="font-size:0px">{}</span>', ""),
        ('<i style="visibility:hidden">{}</i>', ""),
        ('<span style="position:absolute;left:-9999px"><b>{}</b></span>', ""),
        ("<span hidden>{}</span>", ""),
        ('<div style="display:none"><p>{}</p></div>', ""),
        ('<span class="x9">{}</span>', "p{color:red} .x8, span.x9 { display: none }"),
        ('<em id="k">{}</em>', "#k{font-size: 0}"),
    ],
)
@pytest.mark.parametrize("heading", ["", f"<h1>{HEADLINE}</h1>"])
def test_text_hidden_by_style_is_left_out(hidden, style, heading):
    body = f"{heading}<div>{PROSE}{hidden.format('本文来自某某网，盗版必究。')}{PROSE}</div>"
    assert read(body, head=f"<style>{style}</style>").text.replace("\n", "") == PROSE * 2


@pytest.mark.parametrize(
    ("box", "style"),
    [
        ('<div style="display:none"><p>{}</p></div>', ""),
        ('<div style="display:none">{}</div>', ""),
        ('<div style="font-size:0"><p style="font-size:16px">{}</p></div>', ""),
        ('<p class="wide">{}</p>', "@media (max-width:600px){ .a{color:red} .wide{display:none} }"),
    ],
)
def test_an_article_that_shows_after_all_is_kept(box, style):
    assert (
        read(f"<h1>{HEADLINE}</h1>{box.format(PROSE * 2)}", head=f"<style>{style}</style>").text == PROSE * 2
    )


@pytest.mark.parametrize(
    ("code", "date"),
    [
        ('var ct = "1710694800";', "2024-03-18"),  # one in the morning in China
        ('window.DATA = {"publishTime":1710727200000}', "2024-03-18"),
        ("var pub_date = '2024/3/18 10:00';", "2024-03-18"),
        ('document.write("2024-03-18 10:00".substr(0, 10))', "2024-03-18"),
        ('[{"pubtime":"2024-03-18"},{"pubtime":"2023-01-02"}]', None),
        ('var now = "2024-03-18", version = 1710727200', None),
    ],
)
def test_a_date_may_stand_only_in_a_script(code, date):
    assert read(f"<h1>{HEADLINE}</h1><p>{PROSE}</p><script>{code}</script>").date == date
