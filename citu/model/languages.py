"""The languages that citu speaks, and which of them the user's system asks for."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

Language = Literal["en", "zh"]
_LOCALE_VARIABLES = "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"
"""In the order in which gettext reads them."""
_MAC_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def terminal_language() -> Language:
    """Give the language of what citu prints: that of CITU_LANGUAGE, or else the system's."""
    name = os.environ.get("CITU_LANGUAGE") or _system_locale()
    return "zh" if name.lower().startswith("zh") else "en"


if sys.platform == "win32":

    def _system_locale() -> str:
        """Give the language of Windows' own menus. The `locale` module knows only that of dates and numbers."""
        import ctypes
        import locale

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")

else:

    def _system_locale() -> str:
        return next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None) or _mac_locale()


def _mac_locale() -> str:
    """Give a Mac's first language. Its terminal sets no LANG for some pairs of language and region."""
    import plistlib

    with suppress(OSError, RuntimeError, ValueError, LookupError):
        return str(plistlib.loads((Path.home() / _MAC_PREFERENCES).read_bytes())["AppleLanguages"][0])
    return ""
