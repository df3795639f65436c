"""Turn bytes into text. chardet names the encoding: what headers and <meta> tags declare is wrong too often."""

import codecs
import re
from itertools import islice

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
RANKED = ("utf-8", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949")
LOST = "\ufffd"
UNDECODED = "\ufdd0"
"""A noncharacter, by which a byte that does not decode is told from a U+FFFD that the bytes spell."""
LOST_SHARE = 0.1
"""Of the characters beyond ASCII. Another encoding read as UTF-8 loses over half."""

_EUROS = {"gb18030": b"\x80", "big5hkscs": b"\xa3\xe1"}
_WIDE_TEXT = re.compile(rb"(?s)(?:(?!(..)\1)[\x80-\xff].){1,50}")  # markup and ruled lines tell nothing
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def encoding_of(data: bytes) -> str:
    """Name the encoding: Unicode where the bytes prove it, and otherwise the one whose text they resemble most.

    `chardet.detect` cannot do the second part, as it rules an encoding out for one bad byte or one €.
    """
    import chardet  # slow to load, and most commands read no file
    from chardet.pipeline.statistical import score_candidates
    from chardet.registry import REGISTRY

    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=UNICODE, no_match_encoding=None, compat_names=False
    )
    if found["encoding"]:
        return found["encoding"]
    text = b" ".join(match[0] for match in islice(_WIDE_TEXT.finditer(data), 5000))
    ranking = score_candidates(text, tuple(REGISTRY[name] for name in RANKED))
    return next((best.encoding for best in ranking if best.encoding), "utf-8")


def decode(data: bytes, encoding: str | None = None, lost: str = LOST) -> str:
    """Give the text, without NULs and with `lost` for bytes that do not decode."""
    text = data.decode(encoding or encoding_of(data), "euro")
    return text.replace(UNDECODED, lost).replace("\0", "").removeprefix("\ufeff")


def is_garbled(text: str, encoding: str) -> bool:
    """Tell whether damage has cost the decoded text more than single characters. Its last may be cut off."""
    lost = text.count(LOST, 0, -1)
    if encoding.startswith("utf"):
        return lost > 0 and lost > LOST_SHARE * (len(text) - len(text.encode("ascii", "ignore")))
    # After a lost byte, a double-byte encoding pairs the rest of the paragraph wrongly, and has one left over.
    return lost > 0 or (text.endswith(LOST) and _PRIVATE_USE.search(text) is not None)


def _read_euro(error: UnicodeError) -> tuple[str, int]:
    """Read the € of Windows' GBK and Big5, as browsers do and Python's codecs do not."""
    assert isinstance(error, UnicodeDecodeError)
    if (euro := _EUROS.get(error.encoding)) and error.object.startswith(euro, error.start):
        return "€", error.start + len(euro)
    return UNDECODED, error.end


codecs.register_error("euro", _read_euro)
