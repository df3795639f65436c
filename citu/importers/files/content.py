"""A file's bytes. Those of a large file stay on the disk, and are read a block at a time."""

import os
import weakref
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from citu.model.errors import UserError

BLOCK = 2**18
HELD = 16 * 2**20
"""Bytes. A file of up to this size is read at once."""


class OnDisk:
    """Has a length and slices, as bytes do. It owns its stream, and ignores what is appended to that later."""

    def __init__(self, stream: IO[bytes]) -> None:
        weakref.finalize(self, stream.close)
        stream.flush()
        self._stream, self._opened = stream, os.fstat(stream.fileno())

    def __len__(self) -> int:
        return self._opened.st_size

    def __getitem__(self, part: slice) -> bytes:
        start, end, _ = part.indices(len(self))
        self._stream.seek(start)
        data, now = self._stream.read(end - start), os.fstat(self._stream.fileno())
        # Half of one state and half of another must not pass for a file. A temporary one is ours alone.
        is_changed = now.st_mtime_ns != self._opened.st_mtime_ns and now.st_size <= len(self)
        if is_changed and not self._stream.writable():
            raise UserError("files.changed_meanwhile", file=os.fsdecode(self._stream.name))
        return data


Content = bytes | OnDisk


def content_at(path: Path) -> Content:
    return path.read_bytes() if path.stat().st_size <= HELD else OnDisk(path.open("rb"))


def content_of(stream: IO[bytes]) -> Content:
    """Take over an open file. It is closed once it is no longer needed."""
    content = OnDisk(stream)
    return content[:] if len(content) <= HELD else content


def joined(blocks: Iterable[bytes]) -> Content:
    """Gather blocks, in a temporary file if they are many. That goes with the process, however it ends."""
    blocks, first = iter(blocks), bytearray()
    for block in blocks:
        first += block
        if len(first) > HELD:
            stream = TemporaryFile()  # noqa: SIM115 - OnDisk closes it
            stream.writelines(chain([bytes(first)], blocks))
            return OnDisk(stream)
    return bytes(first)


def blocks_of(content: Content) -> Iterator[bytes]:
    return (content[start : start + BLOCK] for start in range(0, len(content), BLOCK))
