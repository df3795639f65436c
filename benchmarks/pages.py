"""Articles read from saved pages of real sites, beside plain trafilatura."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import trafilatura

from benchmarks.tables import print_table, seconds
from crawler import Article, NoArticle, Reason
from crawler.reading.article import read_article

Read = Callable[[bytes], Article | NoArticle]


@dataclass(frozen=True)
class Figures:
    f1: float
    """Over the snippets that an article's text must and must not hold."""
    lost: int
    """Snippets that it must hold and does not."""
    titles: float
    dates: float
    """Share of the dated articles whose date is right."""
    invented: int
    """Dates that are wrong, or given to an article that has none."""
    lists: int
    """Lists known as such."""


def load(data: Path) -> list[tuple[dict[str, Any], bytes]]:
    lines = (data / "pages" / "expected.jsonl").read_text(encoding="utf-8").splitlines()
    return [(row, (data / "pages" / row["file"]).read_bytes()) for row in map(json.loads, lines)]


def plain_trafilatura(html: bytes) -> Article | NoArticle:
    found = json.loads(
        trafilatura.extract(html, include_comments=False, with_metadata=True, output_format="json") or "{}"
    )
    if not found:
        return NoArticle(Reason.TOO_SHORT)
    return Article(found["title"] or "", found["text"], found["date"])


def measure(data: Path, read: Read) -> Figures:
    kept = lost = junk = titles = dates = invented = lists = articles = dated = 0
    for row, html in load(data):
        found = read(html)
        if row["kind"] == "list":
            lists += isinstance(found, NoArticle) and found.reason is Reason.LIST
            continue
        article = found if isinstance(found, Article) else Article("", "", None)
        text = _dense(article.text)
        kept += sum(_dense(snippet) in text for snippet in row["with"])
        lost += sum(_dense(snippet) not in text for snippet in row["with"])
        junk += sum(_dense(snippet) in text for snippet in row["without"])
        articles += 1
        titles += _dense(article.title) == _dense(row["title"])
        dated += bool(row["date"])
        dates += bool(row["date"]) and article.date == row["date"]
        invented += article.date not in (None, row["date"])
    return Figures(
        2 * kept / (2 * kept + lost + junk), lost, titles / articles, dates / dated, invented, lists
    )


def run(data: Path) -> None:
    pages = [html for _, html in load(data)]

    def row(name: str, read: Read, timed: Callable[[bytes], object]) -> list[object]:
        rate = len(pages) / seconds(lambda: [timed(html) for html in pages])
        return [name, *vars(measure(data, read)).values(), round(rate)]

    print_table(
        ["Reader", "F1", "Snippets lost", "Titles", "Dates", "Wrong dates", "Lists", "Pages/s"],
        [
            row("citu", read_article, read_article),
            row(
                "trafilatura",
                plain_trafilatura,
                lambda html: trafilatura.extract(html, include_comments=False),
            ),
        ],
    )


def _dense(text: str) -> str:
    return "".join(text.split())
