"""Cut a text into the stretches that spell given phrases and the stretches between them."""

import re
from collections.abc import Callable, Sequence

from citu.model.views import Passage
from extraction.folding import fold


def mark(text: str, phrases: Sequence[str]) -> tuple[Passage, ...]:
    """Either script, width and case match. Of overlapping phrases, the first and longest is marked."""
    phrase_of = {fold(phrase): phrase for phrase in phrases if phrase}
    pattern = "|".join(map(whole, sorted(phrase_of, key=len, reverse=True))) or "(?!)"
    return cut(text, re.compile(pattern), phrase_of.__getitem__)


def cut(text: str, pattern: re.Pattern[str], phrase_of: Callable[[str], str] = str) -> tuple[Passage, ...]:
    """At the pattern's matches in the folded text."""
    passages, end = [], 0
    for match in pattern.finditer(fold(text)):
        passages += [
            Passage(text[end : match.start()], None),
            Passage(text[match.start() : match.end()], phrase_of(match.group())),
        ]
        end = match.end()
    return tuple(passage for passage in (*passages, Passage(text[end:], None)) if passage.text)


def whole(key: str) -> str:
    """A pattern for the folded phrase. AI is not found in SAID."""
    before = "(?<![a-z0-9])" if re.match("[a-z0-9]", key[0]) else ""
    after = "(?![a-z0-9])" if re.match("[a-z0-9]", key[-1]) else ""
    return before + re.escape(key) + after
