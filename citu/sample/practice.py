"""Compose the files that the guide practises on. They are fiction, from wording that a language model wrote."""

import csv
import io
import re
import tomllib
from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from random import Random
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

AUTHORS = [f"作者{sign}" for sign in "甲乙丙丁戊己庚辛壬癸子丑寅卯辰巳午未"]

_Wording = dict[str, Any]


def papers() -> bytes:
    """Give ten years of papers, as a table like CNKI's. Each topic has three authors who write most of it."""
    wording, chance = _wording("papers"), Random(1)
    rows = [["标题", "作者", "来源", "日期", "关键词", "摘要"]]
    for step, year in enumerate(range(2015, 2025)):
        for _ in range(42 + 4 * step):
            topic = _topic(wording, step / 9, chance)
            terms, place = chance.sample(topic["terms"], 3), wording["topics"].index(topic)
            first = chance.choices(AUTHORS[3 * place : 3 * place + 3], [5, 2, 1])[0]
            rows.append(
                [
                    _filled(chance.choice(wording["titles"]), chance, topic["name"], terms),
                    ";".join(dict.fromkeys([first, *chance.sample(AUTHORS, chance.randint(0, 2))])),
                    f"虚构学刊{chance.choice('甲乙丙丁')}",
                    _day(year, chance.randint(1, 12), chance),
                    ";".join([topic["name"], *terms]),
                    _filled("".join(wording["sentences"]), chance, topic["name"], terms),
                ]
            )
    return _table(rows)


def reviews() -> bytes:
    """Give a year of reviews, each with its shop and its rating."""
    wording, chance = _wording("reviews"), Random(2)
    rows = [["日期", "门店", "评价", "评论内容"]]
    for month in range(1, 13):
        for _ in range(75):
            topic = _topic(wording, (month - 1) / 11, chance)
            mood, rating = ("bad", "差评") if chance.random() < topic["complaints"] else ("good", "好评")
            text = "，".join(chance.sample(topic[mood], 2)) + chance.choice(wording[f"{mood}_ends"]) + "。"
            shop = f"虚构门店{chance.choice('甲乙丙')}"
            rows.append([_day(2024, month, chance), shop, rating, _filled(text, chance)])
    return _table(rows)


def reports() -> bytes:
    """Give twenty yearly reports as a ZIP. Each is long enough to be mapped by its passages."""
    wording, chance, packed = _wording("reports"), Random(3), io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for step, year in enumerate(range(2005, 2025)):
            title = f"{year}年虚构公司工作报告"
            topics = [_topic(wording, step / 19, chance) for _ in range(30)]
            paragraphs = [f"{n}、{_paragraph(wording, topic, chance)}" for n, topic in enumerate(topics, 1)]
            archive.writestr(ZipInfo(f"{title}.txt"), "\n\n".join([title, *paragraphs]), ZIP_DEFLATED)
    return packed.getvalue()


FILES: dict[str, tuple[str, Callable[[], bytes]]] = {
    "papers": ("虚构文献.csv", papers),
    "reviews": ("虚构评论.csv", reviews),
    "reports": ("虚构报告.zip", reports),
}
"""Each file's key → its name, and what composes it."""


def _wording(kind: str) -> _Wording:
    return tomllib.loads((files("citu.sample") / "wording" / f"{kind}.toml").read_text("utf-8"))


def _topic(wording: _Wording, elapsed: float, chance: Random) -> _Wording:
    """Draw a topic by its weight at this share of the span, which lies between the three that are given."""
    nearness = [max(0, 1 - 2 * abs(elapsed - moment)) for moment in (0, 0.5, 1)]
    topics: list[_Wording] = wording["topics"]
    weights = [sum(w * near for w, near in zip(one["weight"], nearness, strict=True)) for one in topics]
    return chance.choices(topics, weights)[0]


def _paragraph(wording: _Wording, topic: _Wording, chance: Random) -> str:
    sentences = [chance.choice(wording["openings"]), *chance.sample(wording["sentences"], 8)]
    return "".join(_filled(one, chance, topic["name"], chance.sample(topic["terms"], 3)) for one in sentences)


def _filled(pattern: str, chance: Random, name: str = "", terms: Sequence[str] = ()) -> str:
    words = dict(zip(("name", "term", "other", "third"), (name, *terms), strict=False))
    chosen = re.sub(r"\{(.*?)\}", lambda found: chance.choice(found[1].split("|")), pattern)
    return re.sub(r"<(.*?)>", lambda found: words.get(found[1]) or str(chance.randint(6, 60)), chosen)


def _day(year: int, month: int, chance: Random) -> str:
    return f"{year}-{month:02}-{chance.randint(1, 28):02}"


def _table(rows: Iterable[Sequence[str]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Chinese Excel needs the mark
