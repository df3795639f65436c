"""Give a document's passages their numbers, which `model/passages.py` describes."""

from zlib import crc32

from citu.atlas.passages.cutting import cut
from citu.model.passages import DOCUMENT_BITS, Stretch, Unit

_CHECKSUMS = 2**31 - 1
"""So many fit above a document's number in a signed 64-bit integer. 0 stands for the whole document."""


def numbered(document: int, text: str, unit: Unit) -> dict[int, Stretch]:
    """Give each passage's number → its start and end, in the order of the text."""
    found: dict[int, Stretch] = {}
    last: dict[int, int] = {}  # the checksum of some words → the one given to their latest copy
    for start, end in cut(text, unit):
        own = crc32(text[start:end].encode(errors="replace"))
        checksum = last.get(own, own)
        while (number := (checksum % _CHECKSUMS + 1) * (DOCUMENT_BITS + 1) + document) in found:
            checksum += 1
        found[number], last[own] = (start, end), checksum
    return found
