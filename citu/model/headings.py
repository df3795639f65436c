"""Give the fields of exported tables their Chinese headings, and know them again when such a table is added."""

from collections.abc import Sequence
from functools import cache

from citu.model.lists import CATALOGUE_FIELDS
from citu.model.messages import Message

DOCUMENT = (
    *("id", "title", "date", "source", "url", "region", "region_label", "region_path", "label_path"),
    *("keyphrases", "keywords", "category", "x", "y", "duplicate_of", "vanished", "characters", "text"),
)
PASSAGE = ("unit", "document", "start", "end")
IMPORTED = "columns."
"""Stands before the name of an imported column that one of citu's own headings has too."""


@cache
def chinese(field: str) -> str:
    """Give a field's heading."""
    heading = Message(f"values.name_{field}") if field in CATALOGUE_FIELDS else Message(f"headings.{field}")
    return heading.worded("zh")


def fields_of(headings: Sequence[str]) -> list[str]:
    """Give a Chinese export's headings as an English one has them, and any others as they are."""
    if not all(chinese(field) in headings for field in ("id", "region_label", "duplicate_of", "text")):
        return list(headings)
    # An imported column may be called 作者 too, but those follow the text.
    own = headings[: headings.index(chinese("text"))]
    fields = {chinese(field): field for field in (*DOCUMENT, *PASSAGE)}
    fields |= {chinese(field): field for field in ("themes", *CATALOGUE_FIELDS) if chinese(field) in own}
    return [fields.get(heading, heading) for heading in headings]
