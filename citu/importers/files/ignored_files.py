"""Find a folder's files, without what systems, editors and citu itself leave among them."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from citu.store.database import FILE_NAME

_NAMES = frozenset({"__macosx", "thumbs.db", "desktop.ini", "$recycle.bin", "system volume information"})
_PREFIXES = (".", "~$")
"""Hidden files, which .DS_Store and the ._ twins of macOS are, and Office's locks."""
_PROJECT_PARTS = (FILE_NAME, "citu-")
"""How the names begin of all that citu keeps in a project's folder."""


def is_ignored(name: str) -> bool:
    return (name.startswith(_PREFIXES) and name not in (".", "..")) or name.lower() in _NAMES


def _page_parts(names: Iterable[str]) -> set[str]:
    """The folders in which a browser keeps the frames, scripts and pictures of the pages that it saved."""
    pages = (name.rpartition(".")[0] for name in names if name.lower().endswith((".html", ".htm")))
    return {page + ending for page in pages for ending in ("_files", ".files")}


def files_in(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Path]:
    """In the order of their names. Links are followed, but to no folder twice."""
    seen = set()
    for place, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        here = Path(place)
        real = here.resolve()
        # A link to a folder above would bring in all that lies beside the chosen one.
        is_above = real in folder.resolve().parents
        if real in seen or is_above or (FILE_NAME in names and here != folder):
            folders.clear()
            continue
        seen.add(real)
        unwanted = _page_parts(names)
        if FILE_NAME in names:
            unwanted |= {name for name in folders + names if name.startswith(_PROJECT_PARTS)}
        folders[:] = sorted(name for name in folders if not is_ignored(name) and name not in unwanted)
        for name in sorted(names):
            if not is_ignored(name) and name not in unwanted and (here / name).is_file():
                yield here / name


def without_ignored(paths: list[str]) -> set[str]:
    """Of an archive's paths, with slashes."""
    projects = {path.rpartition("/")[0] for path in paths if path.endswith(f"/{FILE_NAME}")}
    unwanted = _page_parts(paths) | projects

    def is_wanted(path: str) -> bool:
        parts = path.split("/")
        if len(parts) > 100:  # no real folder is as deep, and looking at each level is quadratic
            return True
        folders = ("/".join(parts[:end]) for end in range(1, len(parts)))
        return not any(map(is_ignored, parts)) and unwanted.isdisjoint(folders)

    return set(filter(is_wanted, paths))
