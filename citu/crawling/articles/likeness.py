"""Measure how alike texts are by their Chinese characters, so that ids, times and addresses do not count."""

import re

NOTICE_LENGTH = 300
"""Characters. An error page seldom has more to say."""
HEADLINE_LENGTH = 6
"""Chinese characters. Fewer make a menu item or a button, which promises nothing of its page."""
RELATED = 0.15
"""The least `overlap` with a text on the same subject. Error notices seldom reach it against news articles."""

_HAN_RUN = re.compile("[\u3400-\u9fff]+")


def han(text: str) -> str:
    """Give the text's Chinese characters alone."""
    return "".join(_HAN_RUN.findall(text))


def overlap(text: str, other: str) -> float:
    """Give the share of the text's pairs of Chinese characters that the other text has too."""
    pairs = _pairs(text)
    held = (
        other if len(text) <= NOTICE_LENGTH else _pairs(other)
    )  # a few pairs are quicker sought than all listed
    return sum(pair in held for pair in pairs) / len(pairs) if pairs else float(text in other)


def is_headline(words: str) -> bool:
    return len(han(words)) >= HEADLINE_LENGTH


def vouches(link_text: str, title: str, text: str) -> bool:
    """Tell whether a page is evidently the one that its link promised."""
    if is_headline(link_text):
        return overlap(link_text, f"{title}\n{text}") >= 2 * RELATED
    return bool(link_text) and overlap(link_text, title) >= 0.5


def belies(link_text: str, page: str) -> bool:
    """Tell whether a page has nothing to do with the headline that led to it."""
    return is_headline(link_text) and overlap(link_text, page) < RELATED


def _pairs(text: str) -> set[str]:
    return {run[at : at + 2] for run in _HAN_RUN.findall(text) for at in range(len(run) - 1)}
