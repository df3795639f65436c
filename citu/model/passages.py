"""What a map's dots are, and how a stretch of a document is named."""

import re
from typing import Literal

from citu.model.messages import Message

Unit = Literal["document", "passage", "sentence"]
"""What one dot on a map is, and so what its counts count. The code calls a sentence a passage too."""
Reason = Literal["usual", "long", "digests", "asked", "kept"]
"""Why a map has its unit: by one of the rules of `build/units.py`, by the settings, or as it was drawn."""

Stretch = tuple[int, int]
"""A start and an end in a document's text."""

DOCUMENT_BITS = 2**32 - 1
"""A passage's number has its document's in these bits, and a checksum of its own words above them.

So it keeps its number, and with that its place and its corrections, while the text around it changes.
"""

_STRETCH = re.compile(r"(.*)#([0-9]{1,9})-([0-9]{1,9})", re.DOTALL)


def unit_name(unit: Unit) -> Message:
    """Name the unit in the plural, as the head of a column does."""
    return Message(f"units.name_{unit}")


def explained(unit: Unit, reason: Reason) -> Message:
    """Say what a map's dots are, and why."""
    return Message(f"units.reason_{reason}", dot=Message(f"units.dot_{unit}"))


def stretch_id(id: str, start: int, end: int) -> str:
    """Give the id that opens a document at `text[start:end]`. A passage's id is one."""
    return f"{id}#{start}-{end}"


def parse_stretch(id: str) -> tuple[str, int, int] | None:
    """Give the document's id, the start and the end, if this has the form of a `stretch_id`."""
    found = _STRETCH.fullmatch(id)
    return (found[1], int(found[2]), int(found[3])) if found else None


def document_of(number: int) -> int:
    """Give the number of the document that a passage lies in. A document's own number stays as it is."""
    return number & DOCUMENT_BITS


def is_passage(number: int) -> bool:
    return number > DOCUMENT_BITS
