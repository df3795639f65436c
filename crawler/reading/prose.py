"""Tell an article from a list, a stub or a page in another language."""

import re
from collections import defaultdict
from itertools import islice

from lxml.html import HtmlElement

from crawler.outcomes import Reason

MIN_PROSE = 40
"""Chinese characters in running text: a news flash of one long sentence has as many."""
MIN_REMAINDER = 15
"""As many in what is known to be an article's: its last page, or what its site's template leaves of it."""
MAX_FOREIGN = 4
"""Foreign words to a Chinese character. Manuals full of code stay below it."""
MIN_LIST_LINKS = 5
MIN_TEASERS = 4
TEASER_LENGTH = 300
"""Characters of a list's entry: its headline, its summary and its dateline."""
TEASER_DEPTH = 6
"""Elements from an entry down to its link."""
HEADLINE_LENGTH = 6
"""Fewer characters make a menu item, a tag or a name, not a headline."""

_HAN = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]{2,}")  # in any other script
_CLAUSE_END = re.compile(r"[。！？，]|[\u3400-\u9fff][.,!?]")
_SENTENCE_END = re.compile(r"[。！？]|[\u3400-\u9fff][.!?]")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


def objection(tree: HtmlElement, text: str, least: int = MIN_PROSE) -> Reason | None:
    """Why the text that was extracted from this page is no article, if it is none."""
    link_texts = {
        _letters(link.text_content() if len(link) else link.text or "")
        for link in tree.iter("a")
        if link.get("href") is not None
    } - {""}
    lines = text.splitlines()
    own = [line for line in lines if not _is_link(line, link_texts)]
    prose = [line for line in own if _CLAUSE_END.search(line)]
    written, linked = _han(*prose), _han(*lines) - _han(*own)
    if written < least:
        if len(_WORD.findall(text)) > _han(text):
            return Reason.NOT_CHINESE
        return Reason.LIST if len(link_texts) >= MIN_LIST_LINKS else Reason.TOO_SHORT
    if not is_chinese(text):
        return Reason.NOT_CHINESE
    teased = _han(*_teased(tree, prose))
    # An article may end in a block of related links, so those must clearly outweigh the rest.
    return Reason.LIST if linked + teased > 2 * (_han(*own) - teased) else None


def sentence_length(text: str) -> int:
    """Count the Chinese characters in the lines that hold a sentence."""
    return _han(*(line for line in text.splitlines() if _SENTENCE_END.search(line)))


def is_prose(lines: list[str]) -> bool:
    """Whether the lines hold a sentence, and not just a byline."""
    return sentence_length("\n".join(lines)) >= MIN_REMAINDER


def is_chinese(text: str) -> bool:
    return len(_WORD.findall(text)) <= MAX_FOREIGN * _han(text) > 0


def _is_link(line: str, link_texts: set[str]) -> bool:
    """Whether the line is a link's text, but for a rank before it or a date or count after it."""
    letters = _letters(line)
    return bool(letters) and letters in link_texts


def _teased(tree: HtmlElement, lines: list[str]) -> list[str]:
    """The lines that stand in list entries: short sibling blocks that each open with a linked headline."""
    # Only what holds a headline can be an entry, which spares a look at most of the page.
    holders = dict.fromkeys(
        holder
        for link in tree.xpath(f"//a[@href][string-length(normalize-space()) >= {HEADLINE_LENGTH}]")
        for holder in islice(link.iterancestors(), TEASER_DEPTH)
    )
    siblings = defaultdict(list)
    for holder in holders:
        siblings[holder.getparent()].append(holder)
    found = []
    for blocks in siblings.values():
        if len(blocks) >= MIN_TEASERS:
            entries = [letters for block in blocks if (letters := _teaser(block))]
            if len(entries) >= MIN_TEASERS:
                found.extend(entries)
    teasers = "".join(found)
    return [line for line in lines if _letters(line) in teasers]


def _teaser(block: HtmlElement) -> str:
    if block.tag == "p":  # a paragraph that opens with a link is still prose
        return ""
    letters = _letters(block.text_content())
    if len(letters) > TEASER_LENGTH:
        return ""
    headlines = (_letters(link.text_content()) for link in block.iterfind(".//a[@href]"))
    opens = any(len(text) >= HEADLINE_LENGTH and letters.find(text) <= HEADLINE_LENGTH for text in headlines)
    return letters if opens else ""


def _letters(text: str) -> str:
    """Without the digits and signs of ranks, dates and bullets."""
    return _NOT_LETTERS.sub("", text)


def _han(*texts: str) -> int:
    return sum(map(len, _HAN.findall("".join(texts))))
