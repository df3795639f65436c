"""Tell the entries of a page's own list from the links in its menus and side bars."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from lxml.html import HtmlElement

from crawler.reading.dates import listed_day
from crawler.reading.layout import HEADLINE, is_named_aside

RUN = 3
"""Links laid out alike that make a list."""
DATED = 3
"""How many undated entries one with a date outweighs."""
ENTRY_PIECES = 30
"""Pieces of text in an entry. What has more is a part of the page."""

_AROUND = re.compile(
    r"menu|header|friend|yqlj|bread|crumb|right-?bar|(?<!\S)(?:aside|links?|top_?bar|top)(?!\S)"
)
_WRAPPER = re.compile(r"has|with|layout|wrap|container|main|content")
_SIDE_HEADING = re.compile(
    r"\W*\w{0,4}(?:[热熱][点點门門文]|排行|推[荐薦]|[链鏈]接|相[关關]|猜你)(?!聚焦)\w{0,4}\W*(?:更多\W*)?"
)
_LATEST = re.compile(r"\W*最[新近]\w{0,4}\W*")
_NUMBERED = re.compile(r"/(?!list|index|col)[^/]*\d\w{0,40}\.[sj]?html?$")
_TIME = re.compile(r"\W*(?:\d\d?[-/.月]\d\d?日?(?:\s*\d\d:\d\d)?|\d+\s*(?:分钟|小时|天)前)\W*")
_NO_HEADLINE = re.compile(r"ICP|[公网]安备|^[\W\d]*$")


class Anchor(NamedTuple):
    """A link as it stands in the page."""

    element: HtmlElement
    address: str
    text: str


@dataclass(slots=True)
class _Run:
    """Entries that are laid out alike in one box."""

    around: list[HtmlElement]
    """The box, and then its ancestors."""
    days: dict[HtmlElement, str | None]
    is_dated: bool
    has_headlines: bool
    """False for a menu, as far as the texts tell."""

    @property
    def weight(self) -> int:
        return len(self.days) * (DATED if self.is_dated else 1)


def find_items(anchors: list[Anchor], pager: list[HtmlElement]) -> dict[HtmlElement, str | None]:
    """Map the link of each of the page's own entries to the day beside it. `pager` holds its controls."""
    texts = {anchor.element: anchor.text for anchor in anchors}
    paged = set(pager[-1].iterancestors()) if pager else set()
    found = [run for box, links in _alike(anchors).items() if (run := _run(box, links, texts, paged))]
    runs = _outside_asides([run for run in found if run.has_headlines], paged)
    if not runs:  # short titles are told from a menu by their addresses
        numbered = {anchor.element for anchor in anchors if _NUMBERED.search(anchor.address)}
        runs = _outside_asides(
            [run for run in found if len(run.days) >= RUN and numbered >= run.days.keys()], paged
        )
    runs = [run for run in runs if not _is_headed(run, _SIDE_HEADING)] or runs
    runs[1:] = [run for run in runs[1:] if run.weight > runs[0].weight or not _is_headed(run, _LATEST)]
    if runs:
        main = max(runs, key=lambda run: run.weight)
        if pager:
            runs = _above(pager[-1], runs, main)
        elif main.is_dated and len(main.days) >= RUN:
            runs = [
                run
                for run in runs
                if run.is_dated or run.around[1:2] == main.around[1:2] or _is_top_story(run)
            ]
    areas = dict.fromkeys(anchor.element for anchor in anchors if anchor.element.tag == "area")
    return (areas if len(areas) > 1 and not any(run.is_dated for run in runs) else {}) | {
        link: day for run in runs for link, day in run.days.items()
    }


def _alike(anchors: list[Anchor]) -> dict[tuple[HtmlElement, int], list[tuple[HtmlElement, HtmlElement]]]:
    """Group the links, each with its entry, by the smallest box that holds a run of them on one path of tags."""
    paths = defaultdict(list)
    for link, _, text in anchors:
        if not _NO_HEADLINE.search(text):
            line = [link, *link.iterancestors()]
            paths[tuple([element.tag for element in line])].append(line)
    groups = defaultdict(list)
    for path, lines in enumerate(paths.values()):
        held = Counter(element for line in lines for element in line)
        for line in lines:
            # Without a run nearby, a link or a pair stands alone in a list item or the like.
            levels = range(1, min(len(line), 8))
            if held[line[min(2, len(line) - 1)]] < RUN:  # a short side bar must not join the list beside it
                levels = levels[: next((at for at in levels if is_named_aside(line[at])), None)]
            level = next((at for least in (RUN, 2) for at in levels if held[line[at]] >= least), 0)
            level = level or min(2, len(line) - 1)
            groups[line[level], path].append((line[0], line[level - 1]))
    return groups


def _run(
    key: tuple[HtmlElement, int],
    links: list[tuple[HtmlElement, HtmlElement]],
    texts: dict[HtmlElement, str],
    paged: set[HtmlElement],
) -> _Run | None:
    """Keep of each entry its headline, without the names of its section and author."""
    box = key[0]
    days, dated = {}, 0
    for link, entry in links:
        length = len(texts[link])
        others = islice(entry.iter("a"), ENTRY_PIECES) if length < 1.5 * HEADLINE else ()
        if not any(len(texts.get(other, "")) > length for other in others):
            pieces = _pieces(entry)
            days[link] = day = listed_day(pieces)
            dated += bool(day) or any(map(_TIME.fullmatch, pieces))
    lengths = [len(texts[link]) for link in days]
    is_dated = 2 * dated >= len(days) > 0
    least = HEADLINE if len(days) >= RUN else 1.25 * HEADLINE
    around = [box, *box.iterancestors()]
    is_paged = len(days) >= RUN and any(each in paged and each.tag != "body" for each in around[:2])
    is_long = 2 * sum(length >= least for length in lengths) >= len(days)
    return _Run(around, days, is_dated, is_dated or is_paged or is_long) if days else None


def _pieces(entry: HtmlElement) -> list[str]:
    """Give an entry's texts. Its date may follow it, as in a <dd> or before a <br>."""
    pieces = [*islice(entry.itertext(), ENTRY_PIECES + 1), entry.tail or ""]
    if len(pieces) > ENTRY_PIECES + 1:
        return []
    after = entry.getnext()
    if after is not None and after.tag not in (entry.tag, "a") and after.find(".//a") is None:
        pieces += islice(after.itertext(), 3)
    return [text for piece in pieces if (text := piece.strip())]


def _outside_asides(runs: list[_Run], paged: set[HtmlElement]) -> list[_Run]:
    """A wrapper may be named "has-sidebar": what holds the pager, the heading or the only list is no aside."""
    dated = Counter(box for run in runs if run.is_dated for box in run.around)
    all_dated = sum(run.is_dated for run in runs)

    boxes = {box for run in runs for box in run.around}
    sides = {box for box in boxes if "side" in (*box.get("class", "").split(), box.get("id"))}

    def is_aside(box: HtmlElement) -> bool:
        names = f"{box.get('class', '')} {box.get('id', '')}".lower()
        if box.tag in ("html", "body") or box in paged:
            return False
        if box.tag in ("nav", "aside", "footer", "header"):
            return box.find(".//main") is None and not (box.tag == "header" and box.xpath("parent::article"))
        is_side = box in sides and len(sides) <= 2  # more are the columns of a home page
        if not (is_named_aside(box) or _AROUND.search(names) or is_side):
            return False
        if dated[box] == all_dated > 0 and (
            _WRAPPER.search(names) or all(box in run.around or len(run.days) < RUN for run in runs)
        ):
            return False
        return not box.xpath("boolean(.//main | .//h1[not(a or img)])")

    asides = set(filter(is_aside, boxes))
    return [run for run in runs if asides.isdisjoint(run.around)]


def _is_top_story(run: _Run) -> bool:
    return len(run.days) == 1 and bool(next(iter(run.days)).xpath("parent::h1 | parent::h2"))


def _is_headed(run: _Run, pattern: re.Pattern[str]) -> bool:
    for box in run.around[:2]:
        for heading in (box[0] if len(box) else None, box.getprevious()):
            if heading is not None and len(heading) < RUN + 1:
                text = "".join("".join(islice(heading.itertext(), 8)).split())
                if len(text) <= HEADLINE + 2 and pattern.fullmatch(text):
                    return True
    return False


def _above(control: HtmlElement, runs: list[_Run], main: _Run) -> list[_Run]:
    """Keep the runs in the smallest box around the pager that holds a fair part of the entries."""
    for box in control.iterancestors():
        inside = [run for run in runs if box in run.around]
        if 4 * sum(run.weight for run in inside) >= main.weight:
            dated = [run for run in inside if run.is_dated]
            return dated if main.is_dated and dated else inside
    return runs
