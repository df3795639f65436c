"""Read a file that a page links to with the readers of `citu add`."""

from citu.importers.files.problems import Problem
from citu.importers.texts.linked import read_linked
from crawler import Article, NoArticle


def read_file(data: bytes, suffix: str, name: str) -> Article | NoArticle:
    item = read_linked(data, suffix, name)
    return NoArticle(item.reason) if isinstance(item, Problem) else Article(item.title, item.text, item.date)
