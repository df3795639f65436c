from random import Random
from urllib.parse import urldefrag, urljoin

from w3lib.url import safe_url_string

from crawler.addresses.tracking import route_of
from crawler.reading.links import find_links
from crawler.reading.markup import parse

BASE = "http://paper.example.com:8080/x/y?z=1"


def test_a_link_keeps_its_fullest_text():
    html = """<a href="/a">更多</a><a href="/a#top"><b>大桥</b>\n通车</a>
        <a href="/b" title="图书馆重新开放">图书馆…</a><a href="/c"><img alt="球场"></a>"""
    assert [lead.text for lead in find_links(parse(html), html, BASE, "utf-8")[0].values()] == [
        "大桥 通车",
        "图书馆重新开放",
        "球场",
    ]


def test_plain_addresses_come_out_as_the_libraries_would_make_them():
    random = Random(0)
    starts = ["", "/", "/", "//a.cn/", "http://a.cn/", "https://a.cn:81/", "http://A.cn/", "http://a.cn"]
    for _ in range(3000):
        target = random.choice(starts) + "".join(random.choices("aaB1//..-_?=&#中", k=random.randrange(7)))
        try:
            url = urljoin(BASE, target)
            expected = [safe_url_string(url if route_of(url) else urldefrag(url).url)]
        except ValueError:
            expected = []
        tree = parse("<a>x</a>")
        tree.find(".//a").set("href", target)
        assert list(find_links(tree, "", BASE, "utf-8")[0]) == expected
