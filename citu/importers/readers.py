"""One reader for each kind of file. Each yields documents, and a Problem for what it cannot read."""

import json
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any

from citu.document import Document
from citu.importers.pdf import read_pdf
from citu.importers.problems import Problem
from citu.importers.word import read_word
from crawler.decoding import decode

Reader = Callable[[bytes, str], Iterator[Document | Problem]]
"""Takes a file's content, and its name without the suffix."""


def read_text(data: bytes, name: str) -> Iterator[Document | Problem]:
    text = "\n".join(decode(data).strip().splitlines())
    yield Document(text, title=name) if text else Problem("it is empty")


def read_html(data: bytes, name: str) -> Iterator[Document | Problem]:
    from crawler.article import Article, read_article  # trafilatura is slow to load

    article = read_article(data)
    if isinstance(article, Article):
        yield Document(article.text, article.title or name, date=article.date)
    else:
        yield Problem(f"it holds no article ({article.reason})")


def read_json_lines(data: bytes, name: str) -> Iterator[Document | Problem]:
    for number, line in enumerate(decode(data).split("\n"), 1):
        if line.strip():
            try:
                yield _record(json.loads(line))
            except ValueError as error:
                cause = "it is not JSON" if isinstance(error, json.JSONDecodeError) else error
                yield Problem(f"line {number}: {cause}")


def _record(record: Any) -> Document:
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")

    def field(name: str) -> str:
        value = record.get(name)
        return "" if value is None else str(value).encode(errors="replace").decode()

    if not (field("text").strip() or field("title").strip()):
        raise ValueError('it has no "text"')
    keywords = record.get("keywords")
    return Document(
        text=field("text"),
        title=field("title"),
        id=field("id"),
        url=field("url") or None,
        date=date.fromisoformat(field("date")[:10]).isoformat() if field("date") else None,
        source=field("source"),
        keywords=tuple(map(str, keywords)) if isinstance(keywords, list) else (),
        category=field("category") or None,
    )


READERS: dict[str, Reader] = {
    ".jsonl": read_json_lines,
    ".txt": read_text,
    ".html": read_html,
    ".htm": read_html,
    ".pdf": read_pdf,
    ".docx": read_word,
    ".doc": read_word,
}
