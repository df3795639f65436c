"""Rejoin text that was saved with a line break at a fixed width, often inside a word."""

from extraction.patterns import lazy_pattern

NARROWEST = 18
FULL = 0.7
"""A line this share of the width or longer was broken for want of room."""
_OPEN_END = lazy_pattern(r"[\u3040-\u30ff\u3400-\u9fff]")
_OPEN_LINE = lazy_pattern(rf"[\r\n](?<={_OPEN_END.pattern}[\r\n])")


def unwrap(text: str) -> str:
    """The first line is a title, and stays a line. Paragraphs end in punctuation, so they stay too."""
    title, _, body = text.partition("\n")
    lines = body.splitlines()
    if len(lines) < 4 or 4 * len(_OPEN_LINE.findall(body)) + 4 < len(lines):
        return text
    width = sorted(map(len, lines))[len(lines) * 4 // 5]
    broken = [len(line) >= FULL * width and bool(_OPEN_END.fullmatch(line[-1:])) for line in lines]
    distinct = {line for line, is_broken in zip(lines, broken, strict=True) if is_broken}
    in_prose = sum("。" in line for line in distinct)  # headlines and verses have no full stop within
    if width < NARROWEST or len(distinct) < len(lines) / 4 or in_prose < max(len(distinct) / 8, 1):
        return text
    ends = ["" if is_broken else "\n" for is_broken in broken]
    return f"{title}\n" + "".join(map(str.__add__, lines, ends))
