"""Files that are one text: plain, Markdown or a saved web page."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from citu.importers.files import limits
from citu.importers.files.file import File, Item
from citu.importers.files.mhtml import pages_in
from citu.importers.files.problems import (
    EMPTY,
    GARBLED,
    UNDECODABLE,
    Place,
    Problem,
    Question,
)
from citu.importers.tables.records import read_record
from citu.importers.texts.headlines import titled
from citu.model.document import Document
from citu.model.messages import Message
from crawler import Article, Reason
from crawler.decoding import LOST, UNDECODED, decode, encoding_of, is_garbled

FEW_LINKS = 3
"""Lines. A page with fewer has no menus to take its article out of."""
ARTICLE_SHARE = 0.25
"""Of the unlinked text of a page without a date, and so no news. Less is one section of a manual."""

_FRONT_MATTER = re.compile(r"---[ \t]*\n(.{0,10000}?\n)(?:---|\.\.\.)[ \t]*(?:\n|$)", re.DOTALL)
_BOLD = re.compile(r"\*\*([^*\n]+)\*\*")  # which CommonMark leaves as it is beside Chinese punctuation
_SAVED_FROM = re.compile(rb"<!-- saved from url=\(\d+\)(https?://[!-~]+) ?-->")


def read_text(file: File) -> Iterator[Item]:
    text, damage = _legible_text(file)
    if text := "\n".join(map(str.rstrip, text.strip().split("\n"))):
        yield titled(text, file.stem)
    yield from damage or ([] if text else [EMPTY])


def _legible_text(file: File) -> tuple[str, list[Problem]]:
    """Give the text without its garbled lines, and name those and the ones that lost single characters."""
    if UNDECODED not in file.text:
        return file.text, []
    kept, damage = [], []
    for number, written in enumerate(file.text.splitlines(keepends=True), 1):
        line, place = written.replace(UNDECODED, LOST), Place("files.line", number)
        if line != written and is_garbled(line, file.encoding):
            damage.append(UNDECODABLE.at(place))
            continue
        if line != written:
            damage.append(Problem(Message("files.lost_character"), loss="nothing").at(place))
        kept.append(line)
    return "".join(kept), damage


def is_endless(file: File, tests: Iterable[Callable[[File], bool]]) -> bool:
    """Whether it has too many bytes for one text, and its start passes none of the tests for holding many.

    To decode it all first would take a minute and gigabytes.
    """
    if len(file.content) <= 4 * limits.DOCUMENT_CHARACTERS:  # no encoding takes more bytes for a character
        return False
    start = replace(file, content=file.content[: limits.MIB])
    return not any(fits(start) for fits in tests)


def refuse_endless(file: File) -> Iterator[Item]:
    if problem := limits.length_problem(len(file.content)):
        yield replace(problem, question=Question("lines", ("lines",)))


def read_markdown(file: File) -> Iterator[Item]:
    """As it reads once rendered. The title is the front matter's, an opening heading or the file's name."""
    from markdown_it import MarkdownIt

    from citu.importers.texts.visible import visible_lines

    if problem := limits.page_problem(len(file.content)) or limits.length_problem(len(file.text)):
        yield problem
        return
    text, damage = _legible_text(file)
    yield from damage
    fields, body = _front_matter(text)
    html = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"]).render(body)
    lines = [_BOLD.sub(r"\1", line.text) for line in visible_lines(html)]
    heading = lines.pop(0) if html.startswith("<h1>") and lines[1:] and "title" not in fields else None
    if not lines:
        yield EMPTY
        return
    record = fields | {"text": "\n".join(lines)} | ({"title": heading} if heading else {})
    for item in read_record(record, Place("files.front_matter"), replace(file.settings, text_column=())):
        yield replace(item, title=item.title or file.stem) if isinstance(item, Document) else item


def _front_matter(text: str) -> tuple[dict[str, str | list[str]], str]:
    """Its plain fields, and the rest of the text."""
    import yaml

    found = _FRONT_MATTER.match(text)
    try:
        fields = yaml.load(found[1], yaml.BaseLoader) if found else None  # which makes only strings and lists
    except (yaml.YAMLError, RecursionError):
        fields = None
    if not (found and isinstance(fields, dict)):
        return {}, text
    if "keywords" not in fields and "tags" in fields:
        fields["keywords"] = fields.pop("tags")
    plain = {
        name: value
        for name, value in fields.items()
        if isinstance(value, str)
        or (isinstance(value, list) and all(isinstance(part, str) for part in value))
    }
    return plain, text[found.end() :]


def read_html(file: File) -> Iterator[Item]:
    saved_from = _SAVED_FROM.search(file.data, 0, 4096)
    yield read_page(file.data, file.stem, saved_from[1].decode() if saved_from else None, keep_list=True)


def read_mhtml(file: File) -> Iterator[Item]:
    page, url = pages_in(file)[0]
    yield read_page(page, file.stem, url, keep_list=True, few_links=1)  # only a site's pages are saved so


def read_page(
    data: bytes, name: str, url: str | None, *, keep_list: bool = False, few_links: int = FEW_LINKS
) -> Document | Problem:
    """The page's article where it has one, and otherwise all that it shows."""
    from citu.importers.texts.visible import visible_lines
    from crawler.reading.article import read_article  # trafilatura is slow to load
    from crawler.reading.dates import find_date
    from crawler.reading.markup import parse
    from crawler.reading.titles import find_title

    if problem := limits.page_problem(len(data)):
        return problem
    encoding = encoding_of(data)
    html = decode(data, encoding)
    shown = visible_lines(html)
    content = [line for line in shown if line.is_content] or shown
    own = sum(len(line.text) for line in content if not line.is_link)
    if problem := limits.length_problem(own):
        return problem
    links = [line.text for line in shown if line.is_link]
    if len(links) >= few_links:
        article = read_article(data, url)
        if isinstance(article, Article):
            if article.date or len(article.text) >= ARTICLE_SHARE * own:
                return limits.checked(
                    Document(article.text, article.title or name, url=url, date=article.date)
                )
        elif not keep_list and (article.reason == Reason.LIST or own < sum(map(len, links))):
            return Problem(Message("files.only_links"), Reason.LIST)
    if not content:
        return Problem(Message("files.shows_no_text"), Reason.TOO_SHORT)
    tree = parse(html)
    title = find_title(tree)
    lines = [line.text for line in content]
    text = "\n".join(lines[1:] if lines[0] == title and lines[1:] else lines)
    if is_garbled(text + "\n" * (html[-1:] != LOST), encoding):
        return GARBLED
    return limits.checked(Document(text, title or name, url=url, date=find_date(tree, title, url)))
