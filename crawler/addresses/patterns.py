"""Match addresses against patterns that anyone can write: a piece of the address, in which * is any text."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

_START = re.compile(r"^(?:https?://)?(?:www\.)?")


def matches(url: str, patterns: Iterable[str]) -> bool:
    """Tell whether the address holds any of the patterns, in either case, with or without %-escapes."""
    address = _plain(url) + "/" * ("?" not in url and not url.endswith("/"))
    path = address[address.find("/") :]
    # `news` must not match every page of news.example.com.
    return any(
        _holds(address if re.match("[^/]*[.:]", pattern) else path, pattern)
        for pattern in map(_plain, patterns)
    )


def _plain(text: str) -> str:
    return _START.sub("", unquote(text).strip().lower().replace("＊", "*"))


def _holds(address: str, pattern: str) -> bool:
    for piece in pattern.split("*"):
        if piece not in address:
            return False
        address = address[address.index(piece) + len(piece) :]
    return True
