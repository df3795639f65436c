"""`citu shortcut`: let the user start citu without typing."""

import re
import shlex
import sys
from pathlib import Path

import platformdirs

from citu.cli.terminal import say
from citu.model.messages import Message

NAME = "citu 词图"
ARGUMENTS = "-P", "-m", "citu"
"""For this Python, which need not be on the path. With -P it imports nothing from the working folder."""
ICON = Path(__file__).parents[1] / "ui" / "icon.svg"


def shortcut() -> None:
    """Put a shortcut to plain `citu` on the desktop or in the menu. Closing its window ends citu."""
    if sys.platform == "linux":  # whose desktops show no icons, or ask before they run one
        file = write_menu_entry(platformdirs.user_data_path() / "applications")
    elif sys.platform == "win32":
        file = write_link(platformdirs.user_desktop_path())
    else:
        file = write_script(platformdirs.user_desktop_path())
    say(Message("terminal.shortcut", file=file))


def write_menu_entry(folder: Path) -> Path:
    """Write a Desktop Entry, whose Exec key is escaped once as an argument and again as a string."""
    python = re.sub(r'["`$\\]', r"\\\g<0>", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    keys = {
        "Type": "Application",
        "Name": NAME,
        "Exec": " ".join([f'"{python}"', *ARGUMENTS]),
        "Icon": ICON,
        "Terminal": "true",
        "Categories": "Office;",
    }
    lines = "".join(f"{key}={value}\n" for key, value in keys.items())
    return _write(folder / "citu.desktop", f"[Desktop Entry]\n{lines}")


def write_script(folder: Path) -> Path:
    """Write a script that a Mac opens in its terminal."""
    command = shlex.join([sys.executable, *ARGUMENTS])
    file = _write(folder / f"{NAME}.command", f"#!/bin/sh\ncd && exec {command}\n")
    file.chmod(0o755)
    return file


def _write(file: Path, text: str) -> Path:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return file


if sys.platform == "win32":

    def write_link(folder: Path) -> Path:
        """Write a Windows shortcut, whose console starts minimised."""
        import pythoncom
        import win32con
        from win32com.shell import shell

        link = pythoncom.CoCreateInstance(
            shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
        )
        link.SetPath(sys.executable)
        link.SetArguments(" ".join(ARGUMENTS))
        link.SetWorkingDirectory(str(Path.home()))
        link.SetShowCmd(win32con.SW_SHOWMINNOACTIVE)
        file = folder / f"{NAME}.lnk"
        link.QueryInterface(pythoncom.IID_IPersistFile).Save(str(file), False)
        return file
