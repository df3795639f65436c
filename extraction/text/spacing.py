"""Close up Chinese that was saved with a space after each word or character, by a segmenter or by OCR.

People also write a space for a comma. Their pieces are clauses, and longer than words.
"""

import re
from collections.abc import Sequence

from extraction.patterns import lazy_pattern

LONGEST_MEAN = 2.3
"""Characters in a piece. Words have 1.7 on average."""
LEAST_PIECES = 6
"""Fewer short pieces may be a list or a terse review, unless most texts of the collection are spaced."""

_HAN = "\u3040-\u30ff\u3400-\u9fff"
_BLANK = "[ \t\u3000\xa0]"
_WIDE = f"[{_HAN}\u3001-\u303f\uff01-\uff0f\uff1a-\uff20“”‘’·—…]"
_GAP = lazy_pattern(f"{_BLANK}(?<=[{_HAN}].){_BLANK}*(?=[{_HAN}])")
_PIECE = lazy_pattern(f"[{_HAN}]+")
_NEEDLESS = lazy_pattern(
    rf"(?<={_WIDE}){_BLANK}+|{_BLANK}+(?={_WIDE})|(?<=[\d.]){_BLANK}(?=[.%])|(?<=\d \.){_BLANK}(?=\d)"
)
_SPELLED_OUT = lazy_pattern(rf"(?<![^\s{_HAN}])[!-~](?:{_BLANK}[!-~](?!\S))+")
_LETTER_SPACED = lazy_pattern(
    f"{_BLANK}(?<=[{_HAN}].)(?<![{_HAN}]..){_BLANK}*[{_HAN}](?:{_BLANK}+[{_HAN}](?![{_HAN}])){{2,}}"
)


def close_up(texts: Sequence[str]) -> list[str]:
    """Give the texts without the spaces that stand between their words. Latin words keep theirs."""
    gaps = [len(_GAP.findall(text)) for text in texts]
    sure = {index for index, text in enumerate(texts) if _is_spaced(text, gaps[index])}
    means = {index: _mean_piece(text) for index, text in enumerate(texts) if sure and gaps[index]}
    is_habit = 2 * sum(mean <= LONGEST_MEAN for mean in means.values()) > len(texts)
    closed = list(texts)
    for index, text in enumerate(texts):
        if index in sure or (is_habit and gaps[index] and means[index] <= 2 * LONGEST_MEAN):
            whole = _SPELLED_OUT.sub(_unspaced, text) if means[index] < 1.1 else text
            closed[index] = _NEEDLESS.sub("", whole)
        elif gaps[index] >= 3:  # a heading may be spaced out alone
            closed[index] = _LETTER_SPACED.sub(_unspaced, text)
    return closed


def bridge(text: str, filler: str) -> str:
    """Put the filler for each space between the words of a spaced line. `web/export/marking.js` has its twin.

    Each line is judged alone, so that a title or a text gives the same wherever it is read.
    """
    if 2 * len(_GAP.findall(text)) < LEAST_PIECES:
        return text
    return "\n".join(
        _NEEDLESS.sub(lambda blanks: filler * len(blanks[0]), line)
        if _is_spaced(line, len(_GAP.findall(line)))
        else line
        for line in text.split("\n")
    )


def _is_spaced(text: str, gaps: int) -> bool:
    pieces = _PIECE.findall(text) if 2 * gaps >= LEAST_PIECES else []
    return LEAST_PIECES <= len(pieces) <= 2 * gaps and sum(map(len, pieces)) <= LONGEST_MEAN * len(pieces)


def _mean_piece(text: str) -> float:
    rest, pieces = _PIECE.subn("", text)
    return (len(text) - len(rest)) / pieces


def _unspaced(match: re.Match[str]) -> str:
    return "".join(match[0].split())
