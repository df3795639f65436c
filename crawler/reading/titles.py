"""An article's own title, without the names of its section, site and office that <title> adds."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, islice, takewhile, zip_longest
from operator import itemgetter

from lxml.html import HtmlElement

from crawler.reading.layout import HEADLINE, PARAGRAPH, Layout, Line, is_named_aside, lay_out, letters_of
from crawler.reading.markup import text_of

MAX_HEADLINE = 100
MAX_NAME = 24
SURE = 6
"""Points of a line that is a headline whatever the tab says: a main heading above a dateline has more."""
LIKELY = 2
"""Points that are enough where the tab only names the section or the site."""

# A hyphen inside a Latin word or a number, as in GPT-4, divides nothing.
_SEPARATOR = re.compile(r"_|\||\s[-–—]\s|--|(?<![A-Za-z0-9])-(?![0-9])|-(?![A-Za-z0-9])")
_WEAK_SEPARATOR = re.compile(r"([\s\-–—－｜·•»>:：]+)")
_WORD_END = re.compile(r"[\W_]+")
_EDIT_LINK = re.compile(r"\s*\[[^]]{1,20}]$")  # which wikis put in their headings
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SITE = re.compile(
    r"(?:[网網]|[网網]站|[门門][户戶]|在[线線]|政府|[局厅廳委部署院所会會馆館校社]|[办辦]公[室厅]|中心|[大中小][学學]|公司|集[团團]|"
    r"[日晚晨商时時周早快字子市][报報]|[电電]子版|[数數]字[报報]?[刊版]|平[台臺]|[论論][坛壇]|[频頻]道|首[页頁]|主[页頁])\W?$"
)
_SECTION = re.compile(
    r"^第\w{1,3}版|^\w{0,4}(?:[动動][态態]|[新要][闻聞]|[资資快][讯訊]|公告|公示|通知|公[开開]|文件|法[规規]|解[读讀]|信息|工作|[专專][栏欄题題]|"
    r"[详詳][情细細][页頁]?|正文|[内內]容[页頁]?|文章|[无無][标標][题題]文[档檔])$|^untitled",
    re.IGNORECASE,
)
# What happens in a headline, and in no name.
_EVENT = re.compile(
    r"[，,！!？?“”《》]|[关關][于於]|召[开開]|[举舉][行办辦]|[调調]研|走[访訪进進]|到[访訪]|[来來莅赴]|[参參][加观觀]|成立|考察|"
    r"[开開]展|[荣榮]?[获獲]|入[选選]|出席|做客|慰[问問]|揭牌|建成|[启啟][动動用]|[视視]察|新增|打造|[将將]|了|的"
)
_TITLE_NAME = re.compile(r"tit|headline|biaoti|(?<![a-z])bt(?![a-z])|subject|font01", re.IGNORECASE)
_LARGE = re.compile(r"font-size\s*:\s*(?:1[89]|[23]\d)|bold|center", re.IGNORECASE)
_LABEL = re.compile(
    r"(?:[当當]前|您的|所在|现在的)位置|首[页頁]\W|[-—]{2}|"
    r".{0,4}[记記]者 |[来來]源\s*[:：]|作者\s*[:：]|第\s*\w{1,3}\s*版|.*[>»]"
)
_POINTS = {"founder-title": 6, "h1": 4, "h2": 3, "h3": 2, "h4": 2, "h5": 2, "strong": 1, "b": 1, "center": 1}


def find_title(tree: HtmlElement, layout: Layout | None = None) -> str:
    declared = {
        (meta.get("name") or meta.get("property") or "").lower(): " ".join(meta.get("content", "").split())
        for meta in tree.iter("meta")
    }
    names = {declared.get(key) for key in ("sitename", "og:site_name", "columnname")}

    def is_name(text: str) -> bool:
        return text in names or names_site(text) or bool(_SECTION.search(text))

    tab = next((text_of(tab) for tab in tree.iter("title") if not list(tab.iterancestors("svg"))), "")
    headings = [_EDIT_LINK.sub("", text_of(heading)) for heading in tree.iter("h1", "h2")]
    headings = [heading for heading in headings if letters_of(heading)]
    # China's guideline for government sites asks for ArticleTitle, which some fill with the section's name.
    if (stated := declared.get("articletitle")) and stated != tab and not is_name(stated):
        return _TAG.sub("", stated)
    heading = _repeated(tab, headings) or _repeated(declared.get("og:title", ""), headings)
    if heading == tab and len(parts := _SEPARATOR.split(tab)) > 1 and names_site(parts[-1]):
        heading = None
    if heading and len(heading) >= HEADLINE and not is_name(heading):
        return heading
    lines = (layout or lay_out(tree)).lines
    title = _without_names(tab or declared.get("og:title", ""), lines, is_name)
    if heading and (is_name(title) or not is_name(heading)):
        title = heading
    # A long first part of several is a headline, even if it ends as a name does.
    is_trusted = len(title) >= HEADLINE and tab.startswith(title) and len(tab) > len(title)
    return _better_headline(lines, title, is_name, is_trusted) or title or next(iter(headings), "")


def names_site(text: str) -> bool:
    """Tell whether the text is the name of a site or an office, as a home page's title is."""
    return len(text) <= MAX_NAME and bool(_SITE.search(text)) and not _EVENT.search(text)


def names_section(text: str) -> bool:
    """Tell whether the text is the name of a section. 停水通知 could be, but is more often a notice's."""
    return text == "通知公告" or (bool(_SECTION.search(text)) and not text.endswith(("通知", "公告", "公示")))


def _repeated(tab: str, headings: list[str]) -> str | None:
    """Most tabs open with the headline. Those that open with the site's name go on to a longer heading."""
    parts = [part.strip() for part in _SEPARATOR.split(tab)]
    letters = letters_of(tab)
    repeated = [
        heading
        for heading in headings
        if letters.startswith(letters_of(heading))
        or (letters_of(heading) in letters and (len(heading) > 2 * len(parts[0]) or len(heading) >= HEADLINE))
    ]
    best = max(repeated, key=lambda heading: (not names_site(heading), len(heading)), default="")
    rest = [part for part in parts if not names_site(part.rpartition(" ")[2])]
    return best if best and (2 * len(best) >= max(map(len, rest), default=0) or best == parts[0]) else None


def _without_names(tab: str, lines: list[Line], is_name: Callable[[str], bool]) -> str:
    """Give the part of the tab that is no name. A space or a hyphen may also stand within a headline."""
    letters = letters_of(tab)
    parts = [part for each in _SEPARATOR.split(tab) if (part := each.strip())] or [""]
    unnamed = [part for part in parts if not is_name(part) or " " in part]
    # A headline may end as a name does, and a section such as 健康 need not: the site's name then closes the tab.
    is_headed = max(map(len, unnamed), default=0) < min(len(parts[0]), HEADLINE) and is_name(parts[-1])
    parts = parts[:1] if is_headed else unnamed or parts
    longest = max(parts, key=len)
    title = parts[0] if 2 * len(parts[0]) >= len(longest) else longest
    # Where the page shows some of the tab's words on a line of their own, those are the headline.
    edges = {0, *accumulate(len(letters_of(word)) for word in _WORD_END.split(tab))}
    shown = [
        text
        for text in _shown(lines)
        if len(title) / 3 <= len(text) <= len(tab)
        and (own := letters_of(text))
        and {letters.find(own), letters.find(own) + len(own)} <= edges
        and not is_name(_SEPARATOR.split(text)[-1].strip())
    ]
    best = max(shown, key=len, default="")
    if best and (len(best) >= len(title) / 2 or is_name(title.replace(best, "").strip())):
        return best
    words = _WEAK_SEPARATOR.split(title)
    while len(words) > 1 and is_name(words[-1]) and len("".join(words[:-2])) >= 4:
        del words[-2:]
    while (
        len(words) > 1
        and is_name(words[0])
        and not words[1].strip(" -－—")
        and len("".join(words[2:])) >= HEADLINE
    ):
        del words[:2]
    return "".join(words)


def _better_headline(
    lines: list[Line], title: str, is_name: Callable[[str], bool], is_trusted: bool
) -> str | None:
    """Find a line that outdoes the tab's title. The less that reads like a headline, the less it takes."""
    found = list(_headlines(lines, title, is_name, is_trusted))
    own = max((points for points, text in found if text == title), default=0)
    points, headline = max((each for each in found if each[1] != title), key=itemgetter(0), default=(0, ""))
    if not title or is_name(title):
        least = max(LIKELY, own + is_trusted * LIKELY)
    elif headline.startswith(title) and len(headline) - len(title) <= 4:
        return None  # the heading also holds a button
    elif len(title) < HEADLINE:
        least = max(SURE - 1, own)
    else:
        least = max(SURE + 2 * any(line.text == title for line in lines), own + 1)
    return headline if points >= least else None


def _shown(lines: list[Line]) -> Iterator[str]:
    """Yield each line that is no link, and each pair of lines that a <br> parts."""
    for line, after in zip_longest(lines, lines[1:]):
        if not line.is_link:
            yield line.text
            if after and after.element is line.element:
                yield f"{line.text} {after.text}"


def _headlines(
    lines: list[Line], title: str, is_name: Callable[[str], bool], is_trusted: bool
) -> Iterator[tuple[int, str]]:
    """Yield each line that stands out just above running text, with its points for being the headline."""
    written = 0
    for place, line in enumerate(lines):
        if written > 10 * PARAGRAPH:
            return
        is_short = line.text == title or (4 <= len(line.text) <= MAX_HEADLINE and "。" not in line.text)
        written += 0 if is_short else line.prose
        if not is_short or line.is_link or line.is_dateline or _LABEL.match(line.text):
            continue
        below = list(takewhile(lambda each: not each.is_headline, lines[place + 1 : place + 13]))
        is_dated = any(each.is_dateline for each in below[:3])
        if not any(each.prose >= PARAGRAPH / 2 for each in below):
            continue
        if any(map(is_named_aside, [line.element, *islice(line.element.iterancestors(), 2)])):
            continue
        points = _prominence(line) + 3 * is_dated + (len(line.text) >= HEADLINE) - 3 * (written >= PARAGRAPH)
        # Menus and the way to the page stand under a site's name, and not under a headline.
        between = takewhile(lambda each: not (each.is_dateline or each.prose), below)
        points -= 3 * any(each.is_link or "位置" in each.text for each in between)
        if is_name(line.text) and not (below[0].is_dateline or (line.text == title and is_trusted)):
            points -= 4
        yield points, _whole(line, lines[max(place - 2, 0) : place + 3])


def _whole(line: Line, near: list[Line]) -> str:
    """Join the lines of a headline that <br> breaks."""
    parts = [each for each in near if each.element is line.element]
    whole = "".join(each.text for each in parts)
    is_broken = len(whole) <= MAX_HEADLINE and not any(
        each.is_dateline or "。" in each.text or _LABEL.match(each.text) for each in parts
    )
    return whole if is_broken and _prominence(line) else line.text


def _prominence(line: Line) -> int:
    element = line.element
    if len(element.text_content().strip()) > 3 * MAX_HEADLINE:  # loose text in a part of the page
        return 0
    near = [*islice(element.iter(), 4), *islice(element.iterancestors(), 1)]
    named = any(_TITLE_NAME.search(f"{each.get('class', '')} {each.get('id', '')}") for each in near)
    large = any(_LARGE.search(f"{each.get('style', '')} {each.get('align', '')}") for each in near)
    return max(2 * named, *(_POINTS.get(str(each.tag), 0) for each in near)) + large
