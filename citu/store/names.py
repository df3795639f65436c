"""Keep what the user calls a project. It lies beside the database, so that listing projects opens none."""

import re
from contextlib import suppress
from pathlib import Path

from citu.model.errors import UserError
from citu.store import faults
from citu.store.project_files import NAME
from citu.store.replacing import is_reserved
from citu.store.symlinks import refuse_links

LONGEST = 60
"""Characters: at four bytes each, still a folder's name on any system."""


def read(folder: Path) -> str:
    """Give the project's name, which is its folder's until the user gives another."""
    with suppress(OSError, ValueError, UserError):
        refuse_links(folder)
        with (folder / NAME).open(encoding="utf-8") as file:
            return tidied(file.read(LONGEST))
    return folder.resolve().name.encode(errors="replace").decode()


def write(folder: Path, name: str) -> None:
    with faults.explained(folder):
        refuse_links(folder)
        (folder / NAME).write_text(tidied(name), encoding="utf-8")


def tidied(name: str) -> str:
    """Give a name on one line, or refuse one that is empty or too long."""
    name = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]", " ", name).split())
    if not 0 < len(name) <= LONGEST:
        raise UserError("home.name_length", most=LONGEST)
    return name


def for_a_file(name: str) -> str:
    """Give the nearest name that every system takes for a visible file or folder."""
    name = re.sub(r'[<>:"/\\|?*]', "_", name).strip(". ") or "_"
    return f"_{name}" if is_reserved(name) else name
