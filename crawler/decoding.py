"""Bytes to text. What headers and <meta> tags declare is wrong too often to be asked."""

import re

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949")

# One stray NUL makes chardet call a text binary, and it believes any declaration that decodes without error.
_MISLEADING = re.compile(rb"\x00|charset|encoding", re.IGNORECASE)


def encoding_of(data: bytes) -> str:
    found = chardet.detect(
        _MISLEADING.sub(b" ", data),
        max_bytes=len(data) or 1,
        include_encodings=ENCODINGS,
        no_match_encoding="utf-8",
    )
    return found["encoding"] or "utf-8"  # None for binary data


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without NULs and with U+FFFD for damaged bytes."""
    return data.decode(encoding or encoding_of(data), errors="replace").replace("\0", "")
