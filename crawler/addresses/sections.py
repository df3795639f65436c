"""Tell by their keys which addresses are a site's front page, and which lie below a section's."""

import re
from urllib.parse import parse_qsl

from crawler.addresses.tracking import as_path

_INDEX = r"(?:index|default|main|home|homepage|welcome|portal|shouye)"
_CHINESE = r"(?:zh(?:[-_]?(?:cn|tw|hk|han[st]))?|cn|chn|chs|cht|chinese|gb|big5|sc|tc)"
_FRONT = re.compile(
    rf"(?:/(?:{_CHINESE}|{_INDEX}|www|web|site|html|cms|wap|m))*(?:/{_INDEX}(?:[-_]{_CHINESE})?\.\w+)?/?",
    re.IGNORECASE,
)
_FOLDER_PAGE = re.compile(rf"/(?:{_INDEX}(?:[-_]\d+)?|list)\.\w+$|/page/\d+/?$", re.IGNORECASE)
_SUFFIX = re.compile(r"\.[a-z]{2,6}$|/$", re.IGNORECASE)
_INCIDENTAL = re.compile(
    r"\w*page(?:_?(?:no|num|index|size))?|p[ng]|lang(?:uage)?|locale|from|ref|urltype|_", re.IGNORECASE
)
"""Parameters that do not choose the section."""


def is_front(key: str) -> bool:
    """Tell whether the address is a host's root, or what stands for it: /index.html, /cn/, /portal/main.htm."""
    _, path, parameters = _parts(key)
    return not parameters and bool(_FRONT.fullmatch(path))


def is_leaf(key: str) -> bool:
    """Tell whether the address names a file, and not a folder or its index."""
    path = _parts(key)[1]
    return "." in path.rpartition("/")[2] and not _FOLDER_PAGE.search(path)


def lies_below(key: str, section: str) -> bool:
    """Tell whether the address itself shows that it belongs to the section."""
    host, path, parameters = _parts(key)
    own_host, own_path, own_parameters = _parts(section)
    if host != own_host:
        return False
    stem, own_stem = _stem(path), _stem(own_path)
    if own_parameters and (stem == own_stem or not own_stem or not own_path.endswith("/")):
        return stem == own_stem and own_parameters <= parameters
    return f"{stem}/".startswith(f"{own_stem}/")


def _stem(path: str) -> str:
    """Give /news for /news, /news/, /news/index.html and /news.htm."""
    folder = _FOLDER_PAGE.sub("", path)
    return folder if folder != path and (folder or _FRONT.fullmatch(path)) else _SUFFIX.sub("", path)


def _parts(key: str) -> tuple[str, str, set[tuple[str, str]]]:
    place, _, query = as_path(key).partition("?")
    host, _, path = place.partition("/")
    parameters = parse_qsl(query, keep_blank_values=True, encoding="latin-1") if query else ()
    return host, f"/{path}", {pair for pair in parameters if not _INCIDENTAL.fullmatch(pair[0])}
