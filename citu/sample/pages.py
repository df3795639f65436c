"""Render the sample site: a front page, paged lists for each section, and the articles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from importlib.resources import files
from string import Template

from citu.sample.stories import TOPICS, Story, articles, reprints

PER_LIST = 10
SECTIONS = TOPICS | {"digest": "文摘"}
ROBOTS = "User-agent: *\nDisallow: /staff/\n"


@dataclass(frozen=True, slots=True)
class Resource:
    content_type: str
    body: bytes


def render() -> dict[str, Resource]:
    """The whole site, by path."""
    site = {
        "/robots.txt": Resource("text/plain", ROBOTS.encode()),
        "/site.css": Resource("text/css", (files("citu.sample") / "site.css").read_bytes()),
        "/staff/login.html": _page("采编入口", "<h1>采编入口</h1><p>仅供本报员工使用。</p>"),
    }
    front = []
    for section, name in SECTIONS.items():
        stories = [story for story in articles() + reprints() if story.path.startswith(f"/{section}/")]
        stories.sort(key=lambda story: story.date, reverse=True)
        front.append(f'<h2><a href="/{section}/">{name}</a></h2>{_headlines(stories[:3])}')
        site.update(_lists(section, stories))
        for place, story in enumerate(stories):
            site[story.path] = _article(story, related=stories[place + 1 : place + 4])
    site["/"] = _page("首页", "\n".join(front))
    return site


def _lists(section: str, stories: Sequence[Story]) -> Iterator[tuple[str, Resource]]:
    starts = range(0, len(stories), PER_LIST)
    paths = [f"/{section}/" + (f"index_{start // PER_LIST + 1}.html" if start else "") for start in starts]
    pager = " ".join(f'<a href="{path}">第{number}页</a>' for number, path in enumerate(paths, start=1))
    for path, start in zip(paths, starts, strict=True):
        teasers = "\n".join(
            f'<div class="entry"><h3>{_link(story)}</h3><p>{escape(story.text[:70])}……</p>'
            f"<time>{story.date}</time></div>"
            for story in stories[start : start + PER_LIST]
        )
        yield path, _page(SECTIONS[section], f"<h1>{SECTIONS[section]}</h1>\n{teasers}\n<nav>{pager}</nav>")


def _article(story: Story, related: Sequence[Story]) -> Resource:
    paragraphs = "\n".join(f"<p>{escape(line)}</p>" for line in story.text.splitlines() if line.strip())
    body = (
        f'<h1>{escape(story.title)}</h1>\n<div class="dateline">{story.date}　来源：澜川日报</div>\n'
        f"<article>\n{paragraphs}\n</article>\n<aside><h2>相关报道</h2>{_headlines(related)}</aside>"
    )
    return _page(f"{story.title}_{TOPICS[story.topic]}", body, story.encoding)


def _headlines(stories: Sequence[Story]) -> str:
    return f"<ul>{''.join(f'<li>{_link(story)} <time>{story.date}</time></li>' for story in stories)}</ul>"


def _link(story: Story) -> str:
    return f'<a href="{story.path}">{escape(story.title)}</a>'


def _page(title: str, body: str, encoding: str = "utf-8") -> Resource:
    template = Template((files("citu.sample") / "page.html").read_text("utf-8"))
    sections = " ".join(f'<a href="/{section}/">{name}</a>' for section, name in SECTIONS.items())
    html = template.substitute(title=escape(title), body=body, encoding=encoding, sections=sections)
    # Like many old sites, this one leaves the charset out of its headers.
    return Resource("text/html", html.encode(encoding, errors="xmlcharrefreplace"))
