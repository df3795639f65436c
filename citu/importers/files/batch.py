"""A file as it was found, and what reading it gave."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from citu.importers.files.file import File, ReadSettings
from citu.importers.files.problems import Problem, Question
from citu.model.document import Document

UPLOADED = "upload:///"


def path_of(place: str) -> Path | None:
    """Give the path of the file at a place, or of its archive. An upload has none."""
    from urllib.request import url2pathname  # slow to load

    parts = urlsplit(place)
    path = f"////{parts.netloc}{parts.path}" if parts.netloc else parts.path
    return Path(url2pathname(path)) if parts.scheme == "file" else None


@dataclass(frozen=True)
class Found:
    file: File
    shown: str
    """What remarks call it, or the archive that holds it."""
    place: str
    """Its URI, or UPLOADED and its name. A member of an archive adds "#" and its path there."""
    member: str = ""

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.file.data).hexdigest()[:32]


class Batch(NamedTuple):
    found: Found
    settings: ReadSettings
    """The answers with which it was read."""
    documents: list[Document]
    problems: list[Problem]

    def question(self, about: str) -> Question | None:
        asked = (problem.question for problem in self.problems if problem.question)
        return next((question for question in asked if question.about == about), None)
