import random

import pytest

from benchmarks.pages import load, measure, plain_trafilatura
from crawler.decoding import decode, encoding_of, is_garbled
from crawler.reading.article import read_article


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
