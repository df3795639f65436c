"""Keep a project inside its folder: a link under one of our names would lead our writes elsewhere."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from citu.model.errors import UserError

FILES = (
    *(f"citu.sqlite{suffix}" for suffix in ("", "-wal", "-shm", "-journal", ".draft")),
    *(f"citu-job.{suffix}" for suffix in ("json", "draft", "lock", "stop", "cancel", "log")),
    *(f"citu-{work}.lock" for work in ("build", "edit", "crawl", "start")),
    "citu-crawl.log",
    "citu-name.txt",
)
_FOLDERS = {"citu-builds": 2, "citu-maps": 1, "citu-uploads": 1}
"""Name → the levels below it. A map of a selection is a project, and is checked when it is opened."""


def refuse_links(folder: Path) -> None:
    for name, levels in (dict.fromkeys(FILES, 0) | _FOLDERS).items():
        _check(f"{folder}{os.sep}{name}", levels)


def _check(path: str, levels: int) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):  # on strings, as every click comes this way
        mode = os.lstat(path).st_mode
        if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
            raise UserError("store.link", path=path)
        if levels and stat.S_ISDIR(mode):
            for name in os.listdir(path):  # noqa: PTH208
                _check(f"{path}{os.sep}{name}", levels - 1)
