"""Read the article out of a page."""

from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from crawler.decoding import LOST, decode, encoding_of, is_garbled
from crawler.outcomes import Article, Lead, NoArticle, Reading, Reason, Role
from crawler.reading.body import find_text
from crawler.reading.dates import find_date
from crawler.reading.feeds import TooLarge, entries, is_feed
from crawler.reading.formats import FileReader, file_suffix
from crawler.reading.links import MAX_LINK_TEXT, find_links, resolver
from crawler.reading.markup import parse
from crawler.reading.obstacles import MAX_NOTICE, obstacle
from crawler.reading.paging import find_part, has_scripted_pager
from crawler.reading.prose import MIN_PROSE, MIN_REMAINDER, is_chinese, objection
from crawler.reading.titles import find_title


def read_article(html: bytes, url: str | None = None) -> Article | NoArticle:
    """The page's title, text and date, or the reason why it is no article."""
    return _read(html, url)[0]


def read_page(html: bytes, url: str, read_file: FileReader | None = None) -> Reading:
    """As `read_article`, with the page's links. It may be a feed or a file too."""
    if suffix := file_suffix(html):
        return Reading(_file(html, suffix, url, read_file), {})
    if is_feed(html):
        try:
            return Reading(NoArticle(Reason.LIST), _feed_links(html, url))
        except TooLarge:
            return Reading(NoArticle(Reason.TOO_LARGE), {})
    content, tree, encoding = _read(html, url)
    links = find_links(tree, url, encoding, is_article=isinstance(content, Article))
    return Reading(content, links, has_scripted_pager(tree, links))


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


def _feed_links(data: bytes, url: str) -> dict[str, Lead]:
    resolve = resolver(url, "utf-8")
    return {
        link: Lead(title[:MAX_LINK_TEXT], Role.ITEM)
        for address, title in entries(data)
        if (link := resolve(address))
    }


def _file(data: bytes, suffix: str, url: str, read_file: FileReader | None) -> Article | NoArticle:
    if read_file is None:
        return NoArticle(Reason.NOT_A_PAGE)
    content = read_file(data, suffix, PurePosixPath(unquote(urlsplit(url).path)).stem)
    if isinstance(content, Article) and not is_chinese(content.text):
        return NoArticle(Reason.NOT_CHINESE)
    return content
