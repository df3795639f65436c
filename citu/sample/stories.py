"""The sample site's articles."""

import datetime
import json
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

TOPICS = {
    "energy": "能源",
    "health": "健康",
    "football": "足球",
    "ai": "科技",
    "farming": "三农",
    "heritage": "文化",
    "finance": "财经",
    "transit": "交通",
}
"""Each topic's file name and its section's name."""


@dataclass(frozen=True, slots=True)
class Story:
    topic: str
    path: str
    title: str
    date: str
    text: str
    encoding: str
    """Of the page that shows it."""


@cache
def articles() -> tuple[Story, ...]:
    """The distinct articles, topic by topic."""
    stories = []
    for topic in TOPICS:
        lines = (files("citu.sample") / "articles" / f"{topic}.jsonl").read_text("utf-8").splitlines()
        for number, fields in enumerate(map(json.loads, lines), start=1):
            encoding = _encoding(fields["title"] + fields["text"], number)
            stories.append(Story(topic, f"/{topic}/{number}.html", encoding=encoding, **fields))
    return tuple(stories)


@cache
def reprints() -> tuple[Story, ...]:
    """Six articles that the weekend digest ran again: three word for word, three lightly edited."""
    originals = [story for story in articles() if story.encoding != "big5"][::27][:6]
    copies = []
    for number, story in enumerate(originals, start=1):
        later = datetime.date.fromisoformat(story.date) + datetime.timedelta(days=3)
        copy = replace(story, path=f"/digest/{number}.html", date=later.isoformat())
        if number % 2 == 0:
            copy = replace(copy, title=f"一周回顾：{story.title}", text=f"本报讯　{story.text}（有删节）")
        copies.append(copy)
    return tuple(copies)


def _encoding(text: str, number: int) -> str:
    """Big5 for Traditional script, which alone fits in it. Every third of the others is in GBK."""
    if text.encode("big5", errors="replace").decode("big5") == text:
        return "big5"
    return "gbk" if number % 3 == 0 else "utf-8"
