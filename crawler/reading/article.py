"""Read the article out of a page."""

import re
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from lxml.html import HtmlElement

from crawler.decoding import LOST, decode, encoding_of, is_garbled
from crawler.outcomes import Article, Lead, NoArticle, Reading, Reason, Role
from crawler.reading.body import find_text
from crawler.reading.dates import find_date
from crawler.reading.feeds import TooLarge, entries, is_feed
from crawler.reading.formats import FileReader, file_suffix
from crawler.reading.items import RUN
from crawler.reading.layout import HEADLINE, article_body, lay_out
from crawler.reading.links import MAX_LINK_TEXT, find_links, resolver, script_text
from crawler.reading.markup import parse
from crawler.reading.obstacles import MAX_NOTICE, awaits_script, is_template, obstacle
from crawler.reading.pagers import Counted, counted_pager
from crawler.reading.paging import find_part
from crawler.reading.prose import (
    MIN_PROSE,
    MIN_REMAINDER,
    TEASER_LENGTH,
    is_chinese,
    objection,
    sentence_length,
)
from crawler.reading.scripts import link_clicks
from crawler.reading.titles import find_title, names_section, names_site

_WITHOUT_TEXT = (Reason.LIST, Reason.TOO_SHORT, Reason.SCRIPTED)
_NOWHERE = "http://saved.invalid/"
"""The address against which a saved page's links are told apart."""
_ROOT = re.compile(r"https?://[^/]+/?(?:(?:index|default|main)\.\w+)?")
_COMMENT = re.compile(r"<!--(.*?)(?:-->|\Z)", re.DOTALL)


def read_article(html: bytes, url: str | None = None) -> Article | NoArticle:
    """The page's title, text and date, or the reason why it is no article."""
    return _read(html, url, with_links=False).content


def read_page(html: bytes, url: str, read_file: FileReader | None = None) -> Reading:
    """As `read_article`, with the page's links. It may be a feed or a file too."""
    if suffix := file_suffix(html):
        return Reading(_file(html, suffix, url, read_file), {})
    if is_feed(html):
        try:
            return Reading(NoArticle(Reason.LIST), _feed_links(html, url))
        except TooLarge:
            return Reading(NoArticle(Reason.TOO_LARGE), {})
    return _read(html, url, with_links=True)


def _read(data: bytes, url: str | None, *, with_links: bool) -> Reading:
    encoding = encoding_of(data)
    html = decode(data, encoding)
    tree = parse(html)
    link_clicks(tree)
    counted = counted_pager(script_text(tree), url or "")
    content, may_be_list = _content(tree, html, url, encoding, counted)
    links = partial(find_links, tree, html, url or _NOWHERE, encoding, counted)
    if isinstance(content, Article):
        if may_be_list and _is_blurb(content, url, (listed := links())[0]):
            return Reading(NoArticle(Reason.LIST, opening=_opening(content.title, content.text)), *listed)
        return Reading(content, *links(is_list=False)) if with_links else Reading(content, {})
    if content.reason not in _WITHOUT_TEXT and not (
        content.reason is Reason.NOT_CHINESE and is_template(tree)
    ):
        return Reading(content, links(is_list=content.reason is Reason.NOT_CHINESE)[0])
    found, scripted_pager = links()
    roles = {lead.role for lead in found.values()}
    if Role.ITEM not in roles and (restored := _with_static_list(html)) != html:
        return _read(restored.encode(encoding, "replace"), url, with_links=with_links)
    reason = content.reason
    if Role.REDIRECT in roles or (Role.ITEM in roles and (reason is Reason.SCRIPTED or len(found) >= RUN)):
        reason = Reason.LIST
    elif Role.FILE in roles:
        reason = Reason.TOO_SHORT if reason is Reason.SCRIPTED else reason
    elif Role.ITEM not in roles and awaits_script(tree):
        reason = Reason.SCRIPTED
    return Reading(replace(content, reason=reason), found, scripted_pager)


def _content(
    tree: HtmlElement, html: str, url: str | None, encoding: str, counted: Counted | None
) -> tuple[Article | NoArticle, bool]:
    """Read the article, and say whether it lacks the marks that tell it from a list's blurb."""
    layout = lay_out(tree)
    title = find_title(tree, layout)
    body = article_body(layout, title)
    # Searching a plain list for an article would take most of the time of its reading.
    if not body and is_chinese(text := "\n".join(layout.plain_list())):
        reason: Reason | None = obstacle(tree, title, text, is_prose=False)
        return NoArticle(reason or Reason.LIST, opening=_opening(title, text)), False
    text = find_text(tree, title, body)
    part = find_part(tree, url, title, counted.addresses if counted else []) if url else None
    is_notice = bool(body and body.is_dated and not names_site(title))
    reason = objection(tree, text, MIN_REMAINDER if is_notice or (part and part.number > 1) else MIN_PROSE)
    reason = obstacle(tree, title, text, is_prose=reason is None) or reason
    # Damage in the menus is no matter, and the text's end is cut off only if the page's is.
    if reason is not Reason.LIST and is_garbled((text or html) + "\n" * (html[-1:] != LOST), encoding):
        return NoArticle(Reason.UNREADABLE), False
    if reason:
        return NoArticle(reason, opening=_opening(title, text)), False
    date = find_date(tree, title, url)
    is_unmarked = not date and (not body or (len(title) < HEADLINE and len(text) < TEASER_LENGTH))
    is_doubtful = is_unmarked or names_site(title) or names_section(title) or _is_root(url)
    return Article(title, text, date, part), is_doubtful and not is_notice


def _is_blurb(article: Article, url: str | None, links: dict[str, Lead]) -> bool:
    """Tell whether the text only goes with the entries of a home page or a section's list."""
    items = [lead for lead in links.values() if lead.role is Role.ITEM]
    sentences = sentence_length(article.text)
    is_paged = any(lead.role is Role.PAGE for lead in links.values()) and sentences < TEASER_LENGTH
    if (names_section(article.title) or is_paged) and sentences < TEASER_LENGTH / 2 * sum(
        bool(item.date) for item in items
    ):
        return True
    is_named = names_site(article.title)
    weight = sum(len(item.text) for item in items) * (2 if is_named else 1)
    return len(items) > RUN and ((is_named and _is_root(url)) or weight > sentences)


def _is_root(url: str | None) -> bool:
    return bool(url and _ROOT.fullmatch(url))


def _with_static_list(html: str) -> str:
    """Some systems keep a list and its pager in a comment, and have a script draw the same again."""
    if "createPageHTML" not in html:
        return html
    return _COMMENT.sub(lambda comment: comment[1] if "createPageHTML" in comment[1] else comment[0], html)


def _opening(title: str, text: str) -> str:
    return f"{title}\n{text[:MAX_NOTICE]}".strip()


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
