"""Choose a file's reader: by its suffix in any case, and by its content where the suffix leaves it open."""

from collections.abc import Callable, Iterator

from citu.document import Document
from citu.importers.json_records import read_json_lines
from citu.importers.pdf import read_pdf
from citu.importers.problems import Problem
from citu.importers.reading import File, Item, Reader
from citu.importers.word import read_word


def read_text(file: File) -> Iterator[Item]:
    text = file.text.strip()
    yield Document(text, title=file.stem) if text else Problem("it is empty")


def read_html(file: File) -> Iterator[Item]:
    from crawler.article import Article, read_article  # trafilatura is slow to load

    article = read_article(file.data)
    if isinstance(article, Article):
        yield Document(article.text, article.title or file.stem, date=article.date)
    else:
        yield Problem(f"it holds no article ({article.reason})")


READERS: dict[str, Reader] = {
    ".jsonl": read_json_lines,
    ".txt": read_text,
    ".html": read_html,
    ".htm": read_html,
    ".pdf": lambda file: read_pdf(file.data, file.stem),
    ".docx": lambda file: read_word(file.data, file.stem),
    ".doc": lambda file: read_word(file.data, file.stem),
}

BY_CONTENT: list[tuple[str, Callable[[File], bool], Reader]] = []
"""A suffix, a test of the content, and the reader for a file that passes. The first that fits is taken."""


def read_file(file: File) -> Iterator[Item]:
    for suffix, fits, reader in BY_CONTENT:
        if suffix == file.suffix and fits(file):
            return reader(file)
    if file.suffix not in READERS:
        return iter([Problem(f"citu cannot read this kind of file. Save it as one of {kinds()}")])
    return READERS[file.suffix](file)


def kinds() -> str:
    return ", ".join(
        suffix for suffix in READERS if suffix != ".doc"
    )  # which is known only to be named as old
