"""Bytes to text. chardet names the encoding: what headers and <meta> tags declare is wrong too often."""

import re
from itertools import islice

ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
LOST = "\ufffd"
SAMPLE = 600
"""Bytes: a paragraph or two. More tell no better, and are more likely to hold damage."""
CHANCE, TELLING = 0.02, 60
"""With less confidence than the first, in more bytes than the second, the bytes only happen to fit."""
LOST_SHARE = 0.1
"""Of the characters beyond ASCII. Another encoding read as UTF-8 loses over half."""

_WIDE = re.compile(rb"\A\xff\xfe|\A\xfe\xff|(?:\0[\t-~]){3}|\r\0\n\0|\0\r\0\n")
_STRETCH = re.compile(rb"[\x80-\xff][0-9\x40-\xff]*")  # the other bytes are never part of a character
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


def encoding_of(data: bytes) -> str:
    """UTF-8 where chardet cannot tell. `is_garbled` says whether that will do."""
    import chardet  # slow to load, and most commands read no file

    sample = _sample(data)
    found = chardet.detect(sample, include_encodings=ENCODINGS, no_match_encoding=None, compat_names=False)
    is_told = found["confidence"] >= CHANCE or len(sample) <= TELLING
    return (is_told and found["encoding"]) or "utf-8"


def _sample(data: bytes) -> bytes:
    """The most varied stretches of text, or the start of UTF-16.

    Given all the bytes, chardet would believe a declaration, call a stray NUL binary, and rule an encoding
    out for one headline that was cut in mid-character.
    """
    if _WIDE.search(data, 0, 4096):
        return data[:4096]
    found = (match[0][: 2 * SAMPLE] for match in islice(_STRETCH.finditer(data), 5000))
    stretches = list(dict.fromkeys(found))  # a ruled line tells nothing the second time
    chosen, size = [], 0
    for at in sorted(range(len(stretches)), key=lambda at: -len(set(stretches[at]))):
        chosen.append(at)
        if (size := size + len(stretches[at])) >= SAMPLE:
            break
    # In their order, as chardet bears with a broken character at the very end only.
    return b" ".join(stretches[at] for at in sorted(chosen))[: 2 * SAMPLE]


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, without NULs and with U+FFFD for damaged bytes."""
    return data.decode(encoding or encoding_of(data), "replace").replace("\0", "").removeprefix("\ufeff")


def is_garbled(text: str, encoding: str) -> bool:
    """Whether damage has cost the decoded text more than single characters. Its last may be cut off."""
    lost = text.count(LOST, 0, -1)
    if encoding.startswith("utf"):
        return lost > 0 and lost > LOST_SHARE * (len(text) - len(text.encode("ascii", "ignore")))
    # After a lost byte, a double-byte encoding pairs the rest of the paragraph wrongly, and has one left over.
    return lost > 0 or (text.endswith(LOST) and _PRIVATE_USE.search(text) is not None)
