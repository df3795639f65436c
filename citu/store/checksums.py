"""A build folder's seal: its checksums, and the file that readers hold so that it is not deleted."""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":  # where an open file cannot be deleted anyway
    import fcntl

NAME = "seal.txt"
_REMEMBERED = 256
_sums: dict[tuple[int, ...], int] = {}


def seal(folder: Path, names: tuple[str, ...]) -> None:
    (folder / NAME).write_bytes(_describe(folder, names))


def is_intact(folder: Path, names: tuple[str, ...]) -> bool:
    try:
        return (folder / NAME).read_bytes() == _describe(folder, names)
    except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
        return False


def hold(folder: Path) -> BinaryIO:
    """Until the file is closed or its process ends, `remove` spares the folder."""
    held = (folder / NAME).open("rb")
    if sys.platform != "win32":
        with suppress(OSError):  # some network drives have no locks
            fcntl.flock(held, fcntl.LOCK_SH)
    return held


def remove(folder: Path, names: tuple[str, ...]) -> None:
    """Unless it is held. Files that are not ours stay."""
    with suppress(OSError):
        with suppress(FileNotFoundError):
            _break(folder / NAME)
        for name in names:
            (folder / name).unlink(missing_ok=True)
        folder.rmdir()


def _break(file: Path) -> None:
    if sys.platform == "win32":
        file.unlink()
    else:
        with file.open("rb+") as held:
            fcntl.flock(held, fcntl.LOCK_EX | fcntl.LOCK_NB)
            file.unlink()


def _describe(folder: Path, names: tuple[str, ...]) -> bytes:
    return (_layout() + "".join(f"{_checksum(folder / name):08x} {name}\n" for name in names)).encode()


@cache
def _layout() -> str:
    """So that a release with other tables builds anew, where it would misread."""
    tables = (files("citu.store") / "build.sql").read_text(encoding="utf-8")
    return f"{zlib.crc32(tables.encode()):08x} build.sql\n"


def _checksum(file: Path) -> int:
    """A process reads a file once, under however many names, and again only if it has changed."""
    status = os.stat(file)  # noqa: PTH116
    key = status.st_dev, status.st_ino or hash(file), status.st_size, status.st_mtime_ns
    if (checksum := _sums.get(key)) is None:
        checksum = 0
        with file.open("rb") as stream:
            while block := stream.read(2**20):
                checksum = zlib.crc32(block, checksum)
        if len(_sums) > _REMEMBERED:
            _sums.clear()
        _sums[key] = checksum
    return checksum
