"""Bytes to text. What headers and <meta> tags declare is wrong too often to be asked."""

import re

import chardet

from crawler.damage import mend, without_damage

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)

# chardet believes any declaration in the first 4 KiB that decodes without error.
_DECLARATION = re.compile(rb"charset|encoding", re.IGNORECASE)
_HEAD = 4096
# One stray NUL makes it call a text binary, yet NULs are also how it knows UTF-16 without a mark.
_WIDE_ASCII = re.compile(rb"(?:\0[\t-~]){3}|\r\0\n\0|\0\r\0\n")


def encoding_of(data: bytes) -> str:
    if data.startswith((b"\xff\xfe", b"\xfe\xff")) or _WIDE_ASCII.search(data, 0, _HEAD):
        sample = data[:_HEAD]
    else:
        head = _DECLARATION.sub(lambda word: b" " * len(word[0]), data[:_HEAD])
        sample = without_damage((head + data[_HEAD:]).replace(b"\0", b" "))
    found = chardet.detect(
        sample, max_bytes=len(sample) or 1, include_encodings=ENCODINGS, no_match_encoding="utf-8"
    )
    return found["encoding"] or "utf-8"  # None for binary data


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without NULs and with U+FFFD for damaged bytes."""
    return mend(data, encoding or encoding_of(data)).replace("\0", "")
