"""Find a font of this computer that has Chinese characters."""

from collections.abc import Iterable

from matplotlib import font_manager
from matplotlib.font_manager import FontEntry
from matplotlib.ft2font import FT2Font

USUAL = (
    *("Noto Sans CJK SC", "Source Han Sans SC", "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB"),
    *("Noto Sans SC", "WenQuanYi Micro Hei", "Heiti SC", "SimHei", "Microsoft JhengHei", "SimSun"),
)
"""Those that come with Windows, macOS and Linux, the best first."""
_PROOF = "词图圖"


def chinese_family() -> str | None:
    if entry := _first_chinese(font_manager.fontManager.ttflist):
        return entry.name
    # Matplotlib keeps its list for good, so it misses a font that was installed on our advice.
    if entry := _first_chinese(font_manager.FontManager().ttflist):
        font_manager.fontManager.addfont(entry.fname)
    return entry.name if entry else None


def _first_chinese(entries: Iterable[FontEntry]) -> FontEntry | None:
    ranks = {name: rank for rank, name in enumerate(USUAL)}
    ranked = sorted(entries, key=lambda entry: (ranks.get(entry.name, len(USUAL)), entry.name))
    return next(filter(_is_chinese, ranked), None)


def _is_chinese(entry: FontEntry) -> bool:
    if entry.name.replace(" ", "").strip(".").startswith("LastResort"):  # a box for every character
        return False
    try:
        font = FT2Font(entry.fname, face_index=entry.index)
    except (OSError, RuntimeError):  # removed since it was listed, or not readable by FreeType
        return False
    return all(font.get_char_index(ord(character)) for character in _PROOF)
