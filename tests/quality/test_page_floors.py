import random

import pytest

from benchmarks.pages import load, measure, plain_trafilatura
from crawler.article import read_article
from crawler.decoding import decode


def test_real_pages_are_read_better_than_by_plain_trafilatura(data):
    ours = measure(data, read_article)
    assert ours.f1 >= 0.99
    assert ours.lost <= measure(data, plain_trafilatura).lost
    assert min(ours.titles, ours.dates) >= 0.95
    assert ours.invented <= 1  # one answer is the day before the one that its page shows and declares
    assert ours.lists == 9


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "big5hkscs"])
def test_a_lost_byte_costs_a_real_page_less_than_a_line(data, encoding):
    chance = random.Random(0)
    for row, html in load(data):
        whole = decode(html).replace("\ufffd", "").encode(encoding, "ignore")
        at = chance.choice([place for place, byte in enumerate(whole) if byte > 0xA0])
        expected, found = whole.decode(encoding), decode(whole[:at] + whole[at + 1 :])
        start = len(whole[:at].decode(encoding, "ignore"))
        assert found.startswith(expected[: max(start - 8, 0)]), row["file"]
        assert found.endswith(expected[start + 30 :]), row["file"]
