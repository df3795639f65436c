from collections import Counter
from urllib.parse import urlsplit

import pytest

from citu import crawling, sample
from citu.model.errors import UserError
from citu.sample.pages import render
from citu.sample.stories import reprints
from citu.store import documents
from citu.store.database import connect
from crawler import CrawlSettings


def crawl(folder, seed):
    assert crawling.start(folder, [seed], CrawlSettings(), site=sample.SITE).wait(120)
    with connect(folder) as database:
        return crawling.tally(database), [document for _, document in documents.read_all(database)]


def test_the_sample_has_enough_distinct_articles():
    stories = sample.articles()
    assert len({story.text for story in stories if len(story.text) >= 200}) == len(stories) >= 160
    assert len({story.topic for story in stories}) == 8
    assert len({story.date[:7] for story in stories}) >= 4
    encodings = Counter(story.encoding for story in stories)
    assert min(encodings["utf-8"], encodings["gbk"], encodings["big5"]) >= 40


def test_the_site_says_that_it_is_fiction():
    front = render()["/"].body.decode()
    assert "纯属虚构，由语言模型撰写" in front
    assert "fiction, written by a language model" in front


def test_a_crawl_gives_every_article_as_written_and_a_second_adds_none(tmp_path):
    with sample.serve() as seed, sample.serve() as moved:
        tally, first = crawl(tmp_path, seed)
        again, second = crawl(tmp_path, moved)
    found = {urlsplit(page.url).path: (page.title, page.date, page.text.split()) for page in first}
    written = sample.articles() + reprints()
    assert found == {story.path: (story.title, story.date, story.text.split()) for story in written}
    # The front page, three lists for each of eight sections, and the digest's.
    skipped = {"forbidden by robots.txt": 1}
    assert tally == again == crawling.Tally(len(written) + 26 + 1, len(written), 0, 26, skipped, 0, 0, None)
    assert [page.id for page in second] == [page.id for page in first]
    assert all(page.url.startswith(moved) and page.source == sample.SITE for page in second)


def test_a_port_in_use_is_explained():
    with sample.serve() as seed, pytest.raises(UserError, match="Choose another port"):
        sample.serve(urlsplit(seed).port).__enter__()
