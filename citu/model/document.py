"""A document as it is gathered, before any build has looked at it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from extraction.text.clutter import readable

STAND_IN_TITLE = 30
"""Characters of a text that name it where it has no title."""
_LETTER = re.compile(r"\w")


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    title: str = ""
    id: str = ""
    """Unique in a project. On the way in it is a wish, kept unless another origin has it."""
    url: str | None = None
    date: str | None = None
    """ISO 8601: a day, or a month or year where the source gives no more."""
    source: str = ""
    """What users filter by: a site's host or a file's name."""
    keywords: tuple[str, ...] = ()
    category: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    """Whatever else the source said about the document."""
    vanished: str | None = None
    """The day on which an update found its page gone. The text is as it was last read."""

    @property
    def heading(self) -> str:
        """What it is called in a list: its title, or else its first words."""
        return self.title or readable(self.text)[:STAND_IN_TITLE]

    @property
    def full_text(self) -> str:
        """What a build reads: the title as the first line, then the text."""
        return f"{' '.join(self.title.splitlines())}\n{self.text}"

    def part(self, start: int, end: int) -> "Document":
        """Give a stretch of the text. Only all of it has the title, which would make unlike passages look alike."""
        is_all = not _LETTER.search(self.text, 0, start) and not _LETTER.search(self.text, end)
        return Document(self.text[start:end], self.title if is_all else "")


@dataclass(frozen=True, slots=True)
class Version:
    """What a document said until a file, a crawl or the user replaced it."""

    number: int
    replaced: str
    """UTC, in ISO 8601."""
    document: Document
