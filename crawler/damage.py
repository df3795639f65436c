"""Keep a damaged byte from costing more than its own character.

chardet rules an encoding out at its first bad byte, and has no option to bear with one. A double-byte
codec that loses a byte pairs the following ones wrongly, up to the next ASCII sign.
"""

import codecs
import re
from functools import cache

LOST = "\ufffd"
MAX_DAMAGE = 50
"""Places. With more, the bytes are in another encoding, or no text at all."""
MAX_RUN = 20_000
"""Bytes without an ASCII sign in which damage is looked for: longer than any paragraph."""
COMMON_SHARE = 0.8
"""Of the characters. Chinese text has over .95, and text read in the wrong encoding about half."""

_DOUBLE_BYTE = ("gb18030", "big5hkscs")
_RUN = re.compile("[\x80-\xff][0-9\x40-\xff]*")  # the other bytes are never part of a character
# Bytes that are paired wrongly often spell common characters too, but seldom these.
_FREQUENT = frozenset(
    "，。、：“”的一是不了在人有我他这這个個们們中来來上大为為和国國地到以说說时時要就出会會可也你对對生能而子那得于"
    "着下自之年过過发發后後作里用道行所然家种事成方多经經么去法学學如都同现現当没动動面起看定天分还还进進好小部其些"
    "主样理心她本前开開但因只从想实日者意无力它与與长把机十民第公此已工使情明性知全三又关點点正业業外将两高间由问很最"
    "重并物手应向头文体政美相见被利什二等产或新己制身果加西月话合回特代内信表化老给世位次度门任常先海通教原东声提立及"
    "比员解水名真论处走义各入几口认条平系气题活更别打女变四总何电数安少报才结反受目太量再感建务做接必场件计管期市直资"
    "山金指许统区保至队形社便空决治展科司五基书非则白却界达光放强即像难且权思完设式色路记南品住告类求据程北边张该交规"
    "万取格望术领共确传师观清今切院让识带导争运步改收根干造联持组每济车車亲极服快办议往元证近转令准布始存未远台单具字"
)
# Wrong pairs may run into an ASCII letter and end without an error, but in GBK many are private-use characters.
_SIGN = re.compile(f"{LOST}|(?:[\ue000-\uf8ff][^\0-\x3f\ue000-\uf8ff]{{0,30}}){{2,}}")
_ASCII = bytes(range(128))


def without_damage(data: bytes) -> bytes:
    """What chardet should see: where the bytes are nearly UTF-8, GBK or Big5, all but the damaged ones."""
    text = data.decode(errors="ignore")
    kept = text.encode()
    if len(kept) == len(data):
        return data
    if len(kept.translate(None, _ASCII)) > 4 * (len(data) - len(kept)):
        return kept
    for encoding in _DOUBLE_BYTE:
        text = data.decode(encoding, "replace")
        if text.count(LOST) <= MAX_DAMAGE:
            text = mend(data, encoding) if LOST in text else text
            wide = [character for character in text[:100_000] if character > "\x7f"]
            if sum(map(_common().__contains__, wide)) >= COMMON_SHARE * len(wide) > 0:
                return text.replace(LOST, "").encode(encoding, "ignore")
    return data


def mend(data: bytes, encoding: str) -> str:
    """Decode, with U+FFFD in the place of damaged bytes."""
    text = data.decode(encoding, "replace")
    if codecs.lookup(encoding).name not in _DOUBLE_BYTE or not 0 < len(_SIGN.findall(text)) <= MAX_DAMAGE:
        return text

    def run(match: re.Match[str]) -> str:
        damaged = match[0].encode("latin-1")
        text = damaged.decode(encoding, "replace")
        return _realigned(damaged, encoding) if _SIGN.search(text) and len(damaged) <= MAX_RUN else text

    return _RUN.sub(run, data.decode("latin-1"))


def _realigned(run: bytes, encoding: str) -> str:
    """The reading with the most common characters and the fewest bytes left out."""
    # For each offset: the best score from there on, the character that opens it, and its size.
    best = [(0, "", 0)] * (len(run) + 1)
    for at in reversed(range(len(run))):
        best[at] = (best[at + 1][0] - 2, LOST, 1)
        for size in (1, 2, 4):
            character = run[at : at + size].decode(encoding, "replace")
            if at + size <= len(run) and len(character) == 1 and character != LOST:
                score = best[at + size][0] + (character in _common()) + 2 * (character in _FREQUENT)
                if score >= best[at][0]:
                    best[at] = (score, character, size)
                break
    characters, at = [], 0
    while at < len(run):
        characters.append(best[at][1])
        at += best[at][2]
    return re.sub(f"{LOST}+", LOST, "".join(characters))


@cache
def _common() -> frozenset[str]:
    """The punctuation and the everyday characters of GB 2312 and Big5, which each keeps in its first rows."""
    rows = {"gb2312": (0xA1, 0xA3, *range(0xB0, 0xD8)), "big5": range(0xA4, 0xC6)}
    pairs = (
        bytes((lead, trail)).decode(encoding, "ignore")
        for encoding, leads in rows.items()
        for lead in leads
        for trail in range(0x40, 0xFF)
    )
    return frozenset(character for character in pairs if character > "\x7f")
