"""Open the ZIP archives of XML that Word and OFD files are."""

import posixpath
from io import BytesIO
from typing import TYPE_CHECKING
from urllib.parse import unquote
from zipfile import ZipFile

from citu.importers.files import limits
from citu.importers.files.problems import Refusal

if TYPE_CHECKING:
    from lxml.etree import _Element

DAMAGE = (*limits.ZIP_ERRORS, KeyError, SyntaxError)
"""What is raised for a package that is damaged, lacks a part or has broken XML."""


class Package:
    def __init__(self, data: bytes, allowance: limits.Allowance) -> None:
        if problem := limits.page_problem(allowance.draw_for_package(data)):
            raise Refusal(problem)
        self._archive = ZipFile(BytesIO(data))
        self._parts = {_key(part.filename): part for part in self._archive.infolist()}

    def __contains__(self, path: str) -> bool:
        return _key(path) in self._parts

    def read(self, path: str) -> bytes:
        part = self._parts[_key(path)]
        if problem := limits.page_problem(part.file_size):
            raise Refusal(problem)
        return self._archive.read(part)

    def xml(self, path: str) -> "_Element":
        return parse_xml(self.read(path))


def beside(part: str, target: str) -> str:
    """Give the path that a part means by a link."""
    return _key(posixpath.join(posixpath.dirname(part), target.strip().replace("\\", "/")))


def parse_xml(source: bytes | str) -> "_Element":
    """Parse XML without expanding its entities. A string's declared encoding no longer holds."""
    from lxml import etree

    encoding = "utf-8" if isinstance(source, str) else None
    parser = etree.XMLParser(encoding=encoding, resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(source.lstrip().encode() if isinstance(source, str) else source, parser)


def _key(path: str) -> str:
    """Spell a path one way: the programs that write these files are careless of case and slashes."""
    return posixpath.normpath(unquote(path).replace("\\", "/")).lstrip("/").lower()
