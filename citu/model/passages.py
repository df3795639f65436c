"""What a map's dots are, and how a stretch of a document is named."""

import re
from typing import Literal

from citu.model.messages import Message

Unit = Literal["document", "passage", "sentence"]
"""What one dot on a map is, and so what its counts count. The code calls a sentence a passage too."""

_STRETCH = re.compile(r"(.*)#([0-9]{1,9})-([0-9]{1,9})", re.DOTALL)


def unit_name(unit: Unit) -> Message:
    """Name the unit in the plural, as the head of a column does."""
    return Message(f"units.name_{unit}")


def stretch_id(id: str, start: int, end: int) -> str:
    """Give the id that opens a document at `text[start:end]`. A passage's id is one."""
    return f"{id}#{start}-{end}"


def parse_stretch(id: str) -> tuple[str, int, int] | None:
    """Give the document's id, the start and the end, if this has the form of a `stretch_id`."""
    found = _STRETCH.fullmatch(id)
    return (found[1], int(found[2]), int(found[3])) if found else None
