"""Read the article out of a page."""

from html import escape
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from crawler.decoding import LOST, decode, encoding_of, is_garbled
from crawler.outcomes import Article, NoArticle, Reason
from crawler.reading.body import find_text
from crawler.reading.dates import find_date
from crawler.reading.feeds import TooLarge, entries, is_feed
from crawler.reading.formats import FileReader, file_suffix
from crawler.reading.links import find_links
from crawler.reading.markup import parse
from crawler.reading.obstacles import MAX_NOTICE, obstacle
from crawler.reading.paging import find_part
from crawler.reading.prose import MIN_PROSE, MIN_REMAINDER, is_chinese, objection
from crawler.reading.titles import find_title


def read_article(html: bytes, url: str | None = None) -> Article | NoArticle:
    """The page's title, text and date, or the reason why it is no article."""
    return _read(html, url)[0]


def read_page(
    html: bytes, url: str, read_file: FileReader | None = None
) -> tuple[Article | NoArticle, dict[str, str]]:
    """As `read_article`, with the page's links and their texts. It may be a feed or a file too."""
    if suffix := file_suffix(html):
        return _file(html, suffix, url, read_file), {}
    if is_feed(html):
        try:
            return NoArticle(Reason.LIST), find_links(_feed_as_page(html), url, "utf-8")
        except TooLarge:
            return NoArticle(Reason.TOO_LARGE), {}
    content, tree, encoding = _read(html, url)
    return content, find_links(tree, url, encoding)


def _read(data: bytes, url: str | None) -> tuple[Article | NoArticle, HtmlElement, str]:
    encoding = encoding_of(data)
    html = decode(data, encoding)
    tree = parse(html)
    title = find_title(tree)
    text = find_text(tree, title)
    part = find_part(tree, url, title) if url else None
    reason = objection(tree, text, MIN_REMAINDER if part and part.number > 1 else MIN_PROSE)
    reason = obstacle(tree, title, text, is_prose=reason is None) or reason
    # Damage in the menus is no matter, and the text's end is cut off only if the page's is.
    if reason is not Reason.LIST and is_garbled((text or html) + "\n" * (html[-1:] != LOST), encoding):
        return NoArticle(Reason.UNREADABLE), tree, encoding
    if reason:
        return NoArticle(reason, opening=f"{title}\n{text[:MAX_NOTICE]}".strip()), tree, encoding
    return Article(title, text, find_date(tree, title, url), part), tree, encoding


def _feed_as_page(data: bytes) -> HtmlElement:
    """So that its entries are resolved, and weighed by their titles, as any list's links are."""
    links = (f'<a href="{escape(address)}">{escape(title)}</a>' for address, title in entries(data))
    return parse("".join(links))


def _file(data: bytes, suffix: str, url: str, read_file: FileReader | None) -> Article | NoArticle:
    if read_file is None:
        return NoArticle(Reason.NOT_A_PAGE)
    content = read_file(data, suffix, PurePosixPath(unquote(urlsplit(url).path)).stem)
    if isinstance(content, Article) and not is_chinese(content.text):
        return NoArticle(Reason.NOT_CHINESE)
    return content
