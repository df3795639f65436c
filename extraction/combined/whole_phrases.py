"""Find the phrases that are whole by their form, whatever words they hold: #话题#, 《titles》 and verdicts.

A verdict is a thing and what a short text says of it: 配送慢, 味道还不错, 没给筷子.
"""

import re
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Ints
from extraction.corpus import Corpus
from extraction.text.boilerplate import have_margins
from extraction.text.symbols import Spans
from extraction.text.word_lists import word_list
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words


class Whole(IntEnum):
    """Why a run of words is a phrase."""

    NOT = 0
    REMARK = 1
    """A verdict that does not say on what: 太难吃."""
    TITLE = 2
    VERDICT = 3
    TOPIC = 4
    KEPT = 5


class WholePhrases(NamedTuple):
    """Each array goes by occurrence."""

    head: Ints
    tail: Ints
    """The last token."""
    kind: Ints


JUDGING = 0.12
"""A titled or longer text is a review if verdicts are this share of its words. A brief has one by chance."""

_TOPIC = re.compile(r"#([^\s#][^#\n。;]{0,30}?[^\s#,。;])(?:\[(?:超话|话题)\])?#")
_TITLE = re.compile(r"《(\w[^《》\n]{0,30}[\w)])》")
_HAN = re.compile("[\u3400-\u9fff]")

_DEGREE = (
    "非常|特别|比较|有点儿?|有些|超级|实在|真的|真心|确实|十分|相当|极其|越来越|一如既往"
    "|不是|不够|不算|不怎么|这么|那么|[很太挺超真也还都就蛮略偏过较极巨好够又更不]"
)
_CLASSES = {
    "的": "d", "得": "d", "了": "l", "给": "V", "人": "p", "比": "c", "没有": "H", "量": "n", "是": "i",
    **dict.fromkeys("啊呀吧哦啦呢嘛哈哒点但", "e"),
    **dict.fromkeys(("一点", "但是", "而且", "不过", "就是", "所以", "可是", "感觉", "觉得", "结果"), "e"),
}  # fmt: skip
_VERDICT = re.compile(
    r"(?<![NVnc])(?:"  # a thing and its quality
    r"(?:[NVn]{1,4}i?[DXH]{0,3}A|[NVn]{0,2}Vd[DX]{0,3}A|[NVnJ]{1,3}D{0,2}al|[NVn]{1,3}D{1,2}a|[NV]{0,2}S"
    r"|[NVn]{1,3}[DX]{1,3}J|N{1,2}J|JD{1,2}A)(?=[ le]|d[ e]|[NVn]{1,2}[DX]*[AS][ led])"
    r"|[NV]{0,2}ND?(?:[XH]p?V|U)V?N?(?=[ le]))"  # a thing that fails
    r"|(?:[XH]l?V|U)V?[Nn]{1,2}(?=[ le])|HN{1,2}(?=[ le])"  # what was left undone, or is missing
    r"|(?P<remark>[DX]?A(?=[ le]|d[ e]))"
)
"""Matches the classes of the words, a letter each, that `_class_of` gives."""
_TELLING = b"AaSJXHU"
"""Every verdict has one of these classes."""


def find_whole_phrases(corpus: Corpus, words: Words) -> WholePhrases:
    """Give those that begin and end with a word, and lie in no boilerplate."""
    marked = [
        (*match.span(1), kind)
        for kind, pattern in ((Whole.TITLE, _TITLE), (Whole.TOPIC, _TOPIC))
        for match in pattern.finditer(corpus.simplified)
        if kind == Whole.TITLE or _is_topic(corpus.simplified, match)
    ]
    start, end, kind = np.array(marked, np.int32).reshape(-1, 3).T
    fits = words.starts[start] & words.starts[end] & ~corpus.boilerplate[start] & ~corpus.boilerplate[end - 1]
    quoted = np.column_stack([words.token_at[start], words.token_at[end - 1], kind])[fits]
    return WholePhrases(*np.vstack([_verdicts(corpus, words), quoted]).T)


def _is_topic(text: str, match: re.Match[str]) -> bool:
    """Tell a #话题# from the text between two number signs, as in 1#楼和2#楼 or C#和F#."""
    numbered = all(
        text[at - 1].isascii() and text[at - 1].isalnum() for at in (match.start(), match.end() - 1)
    )
    return not numbered and (bool(_HAN.search(match[1])) or match[1].isalnum())


def _verdicts(corpus: Corpus, words: Words) -> Ints:
    """Give a row for each verdict: its first and last token, and its kind."""
    untitled = corpus.title_ends == corpus.starts[:-1]
    is_review = ~have_margins(corpus) & (untitled | corpus.is_message)
    tokens = np.flatnonzero(np.repeat(is_review, np.diff(words.bounds)))
    # A word is classed once for each tag that it has, as boilerplate and stop words change the tag.
    pair = words.word[tokens] * np.int32(len(Tag)) + words.tag[tokens]
    letters = np.zeros(len(words.vocabulary) * len(Tag), np.uint8)
    letters[pair] = 1
    pairs = np.flatnonzero(letters).tolist()
    letters[pairs] = [ord(_class_of(words.vocabulary[code // len(Tag)], code % len(Tag))) for code in pairs]
    classes = letters[pair]
    judged = _in_judging_clause(classes)
    tokens, text = tokens.compress(judged), classes.compress(judged).tobytes().decode()
    found = [(*match.span(), bool(match["remark"])) for match in _VERDICT.finditer(text)]
    start, end, is_remark = np.array(found, np.int32).reshape(-1, 3).T
    head, tail, fits = tokens[start], tokens[end - 1], is_remark == 0
    starts = words.tokens.start[head[~fits]]
    remarks = corpus.spell_simplified(Spans(starts, words.tokens.start[tail[~fits] + 1] - starts))
    fits[~fits] = list(map(_is_listed, remarks))
    document = np.searchsorted(words.bounds, head, side="right") - 1
    judging = np.bincount(document, (end - start) * fits, len(corpus)) / np.diff(words.bounds)
    is_refrain = corpus.refrains.strength_at(words.tokens.start[head]) > 0
    fits &= ((corpus.is_message & untitled) | (judging >= JUDGING))[document] | is_refrain
    kind = np.where(is_remark, Whole.REMARK, Whole.VERDICT)
    return np.asarray(np.column_stack([head, tail, kind])[fits])


def _in_judging_clause(classes: Ints) -> Flags:
    """Tell for each word whether its clause may hold a verdict, which spares the pattern most of the text."""
    is_break = classes == ord(" ")
    clause = np.cumsum(is_break, dtype=np.int32) - is_break
    may_judge = np.zeros(len(classes), bool)
    may_judge[clause.compress(np.isin(classes, list(_TELLING)))] = True
    return np.asarray(may_judge[clause])


def _is_listed(text: str) -> bool:
    """Tell whether a remark is one of our own verdicts. Any other adjective says too little by itself."""
    return len(text) > 1 and bool(_patterns()["A"].fullmatch(text))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    quality = f"(?:{'|'.join(word_list('verdicts'))})"
    sources = {
        "a": "[凉冷糊坏破碎洒撒漏错坨]",
        "A": f"(?:{_DEGREE})*({quality})\\1*",
        "X": "没人|无人|无法|不能|忘记|忘了|[没不未忘少漏]",
        "D": f"(?:{_DEGREE})+",
        "S": f"(?:[量菜饭肉汤面油味货价车房]|[^不没][很太挺])(?:{_DEGREE})*{quality}",
        "U": "[没未忘少漏不][给送放带加发开退到]",
    }
    return {letter: re.compile(source) for letter, source in sources.items()}


def _class_of(word: str, tag: int) -> str:
    """Give a letter for the word's part in a verdict.

    N and n are things, V a deed, A a quality, J another adjective, a a mishap, D a degree, X and H a lack,
    S a thing with its quality, U a deed undone. Other letters are in `_CLASSES`; e and a space end a clause.
    """
    if tag == Tag.BREAK:
        return " "
    if word in _CLASSES:
        return _CLASSES[word]
    for letter, pattern in _patterns().items():
        if pattern.fullmatch(word):
            return letter
    if tag == Tag.ADJECTIVE and len(word) > 1:
        return "J"
    if tag >= Tag.SUFFIX:
        return "N" if len(word) > 1 else "n"
    return "V" if tag == Tag.VERB else "-"
