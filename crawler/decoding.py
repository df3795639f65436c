"""Bytes to text. What headers and <meta> tags declare is wrong too often to be asked."""

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949")


def encoding_of(data: bytes) -> str:
    # One stray NUL would make chardet call a whole text binary.
    found = chardet.detect(data.replace(b"\0", b""), max_bytes=len(data) or 1, include_encodings=ENCODINGS)
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without NULs and with U+FFFD for damaged bytes."""
    return data.decode(encoding or encoding_of(data), errors="replace").replace("\0", "")
