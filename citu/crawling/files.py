"""Read a file that a page links to with the readers of `citu add`."""

from citu.importers.files.file import File
from citu.importers.files.problems import Problem
from citu.importers.readers import READERS
from citu.model.document import Document
from crawler import Article, NoArticle

TITLE_LENGTH = 60


def read_file(data: bytes, suffix: str, name: str) -> Article | NoArticle:
    item = next(READERS[suffix](File(name + suffix, data)))
    if isinstance(item, Problem):
        return NoArticle(item.reason)
    assert isinstance(item, Document)  # a crawl fetches no archives
    # A site names its files P020240305.pdf, so the first line is the better title if it can be one.
    first, _, rest = item.text.partition("\n")
    if rest and len(first) <= TITLE_LENGTH and "。" not in first:
        return Article(first, rest, item.date)
    return Article(item.title, item.text, item.date)
