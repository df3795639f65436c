"""Apply the user's lists: phrases to keep, which may be a jieba dictionary, and stop words. It loads without numba."""

import re
from collections.abc import Iterable, Sequence

from extraction.folding import fold

_TAG = "(?:[a-z]|[abdjmnqrtuvz][a-z]|nr[a-z]{1,2}|eng)"
_ENTRY = re.compile(rf"(.+?)(?:\s+\d+\s+[A-Za-z_]+|(?<=[^\x00-\x7f])\s+(?:\d+|{_TAG})|\t.*)")
"""A word with its frequency, its tag or both. After a Latin word only both count, as iPhone 15 is a name."""


def kept_words(lines: Iterable[str]) -> tuple[str, ...]:
    """Give each line's phrase: 镀锌管道 of `镀锌管道 100 n`."""
    stripped = filter(None, map(str.strip, lines))
    return tuple(entry[1] if (entry := _ENTRY.fullmatch(line)) else line for line in stripped)


def without_stop_words(keywords: Iterable[str], folded_stop_words: Sequence[str]) -> list[str]:
    """Give the authors' keywords that hold no stop word, as a label may be made of them."""

    def holds(key: str, word: str) -> bool:
        if word not in key or (len(word) < 2 and word != key):
            return False
        return not word.isascii() or bool(re.search(rf"(?<![a-z0-9]){re.escape(word)}(?![a-z0-9])", key))

    keys = ((keyword, fold(keyword)) for keyword in keywords)
    return [keyword for keyword, key in keys if not any(holds(key, word) for word in folded_stop_words)]
