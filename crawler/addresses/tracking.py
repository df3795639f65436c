"""Take out of an address what names the visitor and not the page."""

import re
from urllib.parse import urldefrag

# Only names that never choose a page: `sid`, `from` and `source` often do.
_PARAMETER = re.compile(
    r"""(?: utm_\w+ | spm | scm | spm_id_from | [fgd]b?clid | msclkid | bd_vid | _ga | _gl
          | share_(?:token|source|medium|from) | isappinstalled | tt_from | wxshare_count
          | (?:j|asp)?session_?id\w* | (?:php)?sessid | cfid | cftoken ) (?:=.*)?
      | from=(?:timeline|singlemessage|groupmessage)""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_PATH = re.compile(r";jsessionid=[^/;]*|/\(S\(\w{24}\)\)(?=/)", re.IGNORECASE)  # Java's, and ASP.NET's
_ROUTE = re.compile(r"!?/\??[\w%]|![\w%]|[\w-]+/[\w%]")


def route_of(url: str) -> str:
    """Give the fragment, with its #, if a script would choose a page by it: `#/news/12`, `#!12`, `#news/12`."""
    fragment = url.partition("#")[2]
    return f"#{fragment}" if _ROUTE.match(fragment) else ""


def as_path(url: str) -> str:
    """Spell a route as a path, for the rules that compare paths: `/index.html#/news/12` as `/news/12`."""
    route = route_of(url)
    return (
        re.sub(r"/(?:index\.\w+)?$", "", url.partition("#")[0].partition("?")[0]) + "/" + route.lstrip("#!/")
        if route
        else url
    )


def without_anchor(url: str) -> str:
    """Drop a fragment that only names a place on the page."""
    return url if route_of(url) else urldefrag(url).url


def untracked(url: str) -> str:
    """The rest keeps its spelling and order, which some servers depend on."""
    path, _, query = url.partition("#")[0].partition("?")
    kept = "&".join(part for part in query.split("&") if not _PARAMETER.fullmatch(part))
    return _IN_PATH.sub("", path) + (f"?{kept}" if kept else "") + route_of(url)
