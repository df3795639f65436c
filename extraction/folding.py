"""The key on which text is compared: script, width and case folded, one character for one."""

import unicodedata
from functools import cache

import opencc

_RADICAL_PAIRS = """
⺁厂 ⺂乛 ⺃乚 ⺄乙 ⺅亻 ⺆冂 ⺇𠘨 ⺈刀 ⺉刂 ⺊卜 ⺋㔾 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 ⺑𡯂 ⺒巳 ⺓幺 ⺔彑
⺕彐 ⺖忄 ⺗心 ⺘扌 ⺙攵 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺟母 ⺠民 ⺡氵 ⺢氺 ⺣灬 ⺤爫 ⺥爫 ⺦丬 ⺧牛 ⺨犭 ⺩王
⺪𤴔 ⺫目 ⺬示 ⺭礻 ⺮𥫗 ⺯糹 ⺰纟 ⺱罓 ⺲罒 ⺳㓁 ⺴冗 ⺵𦉫 ⺶羊 ⺷𦍌 ⺸𦍋 ⺹耂 ⺺肀 ⺻聿 ⺼肉 ⺽𦥑
⺾艹 ⺿艹 ⻀艹 ⻁虎 ⻂衤 ⻃覀 ⻄西 ⻅见 ⻆角 ⻇𧢲 ⻈讠 ⻉贝 ⻊𧾷 ⻋车 ⻌辶 ⻍辶 ⻎辶 ⻏邑 ⻐钅 ⻑長
⻒镸 ⻓长 ⻔门 ⻕𨸏 ⻖阝 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻞𩙿 ⻟飠 ⻠饣 ⻡𩠐 ⻢马 ⻣骨 ⻤鬼 ⻥鱼
⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 ⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 ⻳龟 ⾭青
"""
_RADICALS = {pair[0]: pair[1] for pair in _RADICAL_PAIRS.split()}
"""Radical → the character that a PDF meant by it: Unicode's Equivalent_Unified_Ideograph.

NFKC does the same for the Kangxi block, but gives an old form for the last one here.
"""
_STANDARDS = ("t2s", "hk2s", "tw2s")
_ALSO_SIMPLIFIED = "么著"
"""Taiwan writes these for 幺 and 着, but they are everyday Simplified characters too."""

_converter = cache(opencc.OpenCC)


def simplify(characters: str) -> str:
    """Give each character, by itself, as a Simplified dictionary spells it. Unlike `fold`, it leaves 显著 a word.

    `fold` learns them meanwhile, as OpenCC converts many at once much sooner than one by one.
    """
    plain = list(map(_plain, characters))
    han = [character for character in plain if unicodedata.name(character, "").startswith("CJK")]
    spelling = dict(zip(han, _converted(han), strict=True))
    simplified = "".join(spelling.get(character, character) for character in plain)
    FOLDED.update(zip(map(ord, characters), map(ord, simplified.replace("著", "着")), strict=True))
    return simplified


def _plain(character: str) -> str:
    character = _RADICALS.get(character, character)
    if len(changed := unicodedata.normalize("NFKC", character)) == 1:
        character = changed
    return changed if len(changed := character.lower()) == 1 else character


def _converted(han: list[str]) -> list[str]:
    """Convert twice if anything changes: a few conversions give a form that converts again."""
    for _ in range(2 if han else 0):
        before = han
        for standard in _STANDARDS:
            pairs = zip(han, _converter(standard).convert("\n".join(han)).split("\n"), strict=True)
            han = [new if len(new) == 1 and old not in _ALSO_SIMPLIFIED else old for old, new in pairs]
        if han == before:
            break
    return han


class _Table(dict[int, int]):
    def __missing__(self, code: int) -> int:
        simplify(chr(code))
        return self[code]


FOLDED = _Table()
"""Code point → folded code point, filled as characters are met."""


def fold(text: str) -> str:
    """Give the text's key. It has the text's length, so an offset in one is an offset in the other."""
    return text.translate(FOLDED)
