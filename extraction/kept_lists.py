"""Read the user's phrases to keep, which may come as the lines of a jieba dictionary. It loads without numba."""

import re
from collections.abc import Iterable

_TAG = "(?:[a-z]|[abdjmnqrtuvz][a-z]|nr[a-z]{1,2}|eng)"
_ENTRY = re.compile(rf"(.+?)(?:\s+\d+\s+[A-Za-z_]+|(?<=[^\x00-\x7f])\s+(?:\d+|{_TAG})|\t.*)")
"""A word with its frequency, its tag or both. After a Latin word only both count, as iPhone 15 is a name."""


def kept_words(lines: Iterable[str]) -> tuple[str, ...]:
    """Give each line's phrase: 镀锌管道 of `镀锌管道 100 n`."""
    stripped = filter(None, map(str.strip, lines))
    return tuple(entry[1] if (entry := _ENTRY.fullmatch(line)) else line for line in stripped)
