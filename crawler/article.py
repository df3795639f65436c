"""Read the article out of a page."""

from lxml.html import HtmlElement

from crawler.body import find_text
from crawler.dates import find_date
from crawler.decoding import decode, encoding_of
from crawler.links import find_links
from crawler.markup import parse
from crawler.outcomes import Article, NoArticle
from crawler.prose import objection
from crawler.titles import find_title

__all__ = ["Article", "NoArticle", "read_article", "read_page"]


def read_article(html: bytes, url: str | None = None) -> Article | NoArticle:
    """The page's title, text and date, or the reason why it is no article."""
    return _article(parse(decode(html)), url)


def read_page(html: bytes, url: str) -> tuple[Article | NoArticle, list[str]]:
    """As `read_article`, with the addresses that the page links to."""
    encoding = encoding_of(html)
    tree = parse(decode(html, encoding))
    return _article(tree, url), find_links(tree, url, encoding)


def _article(tree: HtmlElement, url: str | None) -> Article | NoArticle:
    title = find_title(tree)
    text = find_text(tree, title)
    if reason := objection(tree, text):
        return NoArticle(reason)
    return Article(title, text, find_date(tree, title, url))
