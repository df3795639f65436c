import random
import subprocess
import sys

import pytest

from benchmarks.loopback import serve
from benchmarks.pages import load, measure, plain_trafilatura
from citu.store import documents
from citu.store.database import connect
from crawler import NoArticle, Reason, Role
from crawler.decoding import decode, encoding_of, is_garbled
from crawler.reading.article import read_article, read_page


def test_real_pages_are_read_better_than_by_plain_trafilatura(data):
    ours = measure(data, read_article)
    assert ours.f1 >= 0.99
    assert ours.lost <= measure(data, plain_trafilatura).lost
    assert min(ours.titles, ours.dates) >= 0.95
    assert ours.invented <= 1  # one answer is the day before the one that its page shows and declares
    assert ours.lists == 9


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "big5hkscs"])
def test_real_pages_are_decoded_in_any_encoding_whatever_they_declare(data, encoding):
    for row, html in load(data):
        whole = decode(html).encode(encoding, "ignore")
        assert decode(whole) == whole.decode(encoding), row["file"]


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "big5hkscs"])
def test_a_lost_byte_seldom_goes_unnoticed_and_garbles_a_real_page(data, encoding):
    chance, garbled, pages = random.Random(0), 0, list(load(data))
    for _, html in pages:
        whole = decode(html).encode(encoding, "ignore")
        at = chance.choice([place for place, byte in enumerate(whole) if byte > 0xA0])
        damaged = whole[:at] + whole[at + 1 :]
        expected, found = whole.decode(encoding), decode(damaged)
        start = len(whole[:at].decode(encoding, "ignore"))
        is_spared = found.startswith(expected[: max(start - 8, 0)]) and found.endswith(expected[start + 30 :])
        garbled += not (is_spared or is_garbled(found, encoding_of(damaged)))
    assert garbled <= 0.05 * len(pages)


@pytest.mark.parametrize(
    ("name", "items", "dated", "has_pages", "is_scripted"),
    [
        ("data/pages/list_dfa66_announcement.html", 10, 10, True, False),
        ("data/pages/list_hrfund_announcement.html", 10, 10, True, False),
        ("data/pages/list_hsqhfunds_announcement.html", 20, 20, False, True),
        ("data/pages/list_netease_rolling_news.html", 40, 40, False, True),
        ("data/pages/list_rtfund_xxpl.html", 15, 15, False, True),
        ("data/pages/list_tencent_important_news.html", 10, 0, False, False),
        ("cases/sites/real-lists/script-pager.html", 20, 20, True, False),
    ],
)
def test_real_lists_give_their_own_entries_and_pages(data, name, items, dated, has_pages, is_scripted):
    reading = read_page((data.parent / name).read_bytes(), "http://list.example.com/a/b.html")
    entries = [lead for lead in reading.links.values() if lead.role is Role.ITEM]
    assert (len(entries), sum(bool(lead.date) for lead in entries)) == (items, dated)
    assert any(lead.role is Role.PAGE for lead in reading.links.values()) is has_pages
    assert reading.scripted_pager is is_scripted


def test_real_front_pages_are_lists_and_no_documents(data, tmp_path):
    folder = data.parent / "cases" / "sites" / "real-lists"
    pages = {f"/{file.name}": file.read_bytes() for file in folder.glob("*.html")}
    assert [read_article(html) for html in pages.values()] == [NoArticle(Reason.LIST)] * 3
    with serve(pages.get) as root:
        seeds = [root + path for path in pages]
        options = (
            "--depth",
            "0",
            "--no-render",
        )  # a browser would fetch the pages' scripts from their real hosts
        command = [sys.executable, "-m", "citu", "crawl", *seeds, *options, "-p", str(tmp_path)]
        subprocess.run(command, capture_output=True, timeout=120, check=False)
    with connect(tmp_path) as database:
        assert list(documents.read_all(database)) == []
