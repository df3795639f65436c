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
_LETTER_SPACED = lazy_pattern(f"(?<![{_HAN}])[{_HAN}](?:{_BLANK}+[{_HAN}](?![{_HAN}])){{3,}}")


def close_up(texts: Sequence[str]) -> list[str]:
    """Give the texts without the spaces that stand between their words. Latin words keep theirs."""
    gaps = [len(_GAP.findall(text)) for text in texts]
    pieces = {index: _PIECE.findall(texts[index]) for index, count in enumerate(gaps) if count}
    means = {index: sum(map(len, found)) / len(found) for index, found in pieces.items()}
    in_words = {index for index, mean in means.items() if mean <= LONGEST_MEAN}
    sure = {index for index in in_words if _is_spaced(pieces[index], gaps[index])}
    is_habit = bool(sure) and 2 * len(in_words) > len(texts)
    closed = list(texts)
    for index, mean in means.items():
        if index in sure or (is_habit and mean <= 2 * LONGEST_MEAN):
            text = _SPELLED_OUT.sub(_unspaced, texts[index]) if mean < 1.1 else texts[index]
            closed[index] = _NEEDLESS.sub("", text)
        elif gaps[index] >= 3:  # a heading may be spaced out alone
            closed[index] = _LETTER_SPACED.sub(_unspaced, texts[index])
    return closed


def bridge(text: str, filler: str) -> str:
    """Put the filler for each space between the words of a spaced line. `web/export/marking.js` has its twin.

    Each line is judged alone, so that a title or a text gives the same wherever it is read.
    """
    if 2 * len(_GAP.findall(text)) < LEAST_PIECES:
        return text
    return "\n".join(
        _NEEDLESS.sub(lambda blanks: filler * len(blanks[0]), line)
        if (gaps := _GAP.findall(line)) and _is_spaced(_PIECE.findall(line), len(gaps))
        else line
        for line in text.split("\n")
    )


def _is_spaced(pieces: Sequence[str], gaps: int) -> bool:
    return LEAST_PIECES <= len(pieces) <= 2 * gaps and sum(map(len, pieces)) <= LONGEST_MEAN * len(pieces)


def _unspaced(match: re.Match[str]) -> str:
    return "".join(match[0].split())
