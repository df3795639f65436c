"""Tell whether a build's files are whole, by a seal of their checksums. Readers hold it so that they stay."""

import sys
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":  # where an open file cannot be deleted anyway
    import fcntl

NAME = "seal.txt"


def seal(folder: Path, names: tuple[str, ...]) -> None:
    (folder / NAME).write_bytes(_describe(folder, names))


def is_intact(folder: Path, names: tuple[str, ...]) -> bool:
    try:
        return (folder / NAME).read_bytes().endswith(_describe(folder, names))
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
    return "".join(f"{_checksum(folder / name):08x} {name}\n" for name in names).encode()


def _checksum(file: Path) -> int:
    status = file.stat()
    return _read_checksum(file, (status.st_ino, status.st_size, status.st_mtime_ns))


@lru_cache(maxsize=256)
def _read_checksum(file: Path, _state: tuple[int, ...]) -> int:
    """A process reads a file once, and again only if it has changed."""
    checksum = 0
    with file.open("rb") as stream:
        while block := stream.read(2**20):
            checksum = zlib.crc32(block, checksum)
    return checksum
