"""Remember that a large database was found whole, so that a day's additions need not wait for all of it to be read.

That holds while only citu writes to the file, and for a week, as a disk may damage a file and leave its date.
The note lies in the user's own folder: a project that is copied or handed on is inspected again.
"""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path

from citu.store import trust

VALID_SECONDS = 7 * 24 * 3600


def state_of(file: Path) -> tuple[int, int, int]:
    status = file.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def passed(file: Path) -> int | None:
    """Give the time of the inspection that still holds for the file as it is now, if one does."""
    with suppress(OSError, RuntimeError, ValueError):
        when, *state = map(int, _note(file).read_bytes().split())
        if tuple(state) == state_of(file) and 0 <= time.time() - when < VALID_SECONDS:
            return when
    return None


def record(file: Path, when: int) -> None:
    """Note that the inspection of this time holds for the file as it is now."""
    with suppress(OSError, RuntimeError):  # with no home to write in, it is inspected again
        _note(file).parent.mkdir(parents=True, exist_ok=True)
        _note(file).write_bytes(" ".join(map(str, (when, *state_of(file)))).encode())


def _note(file: Path) -> Path:
    return trust.home() / "inspected" / hashlib.sha256(os.fsencode(file.absolute())).hexdigest()[:32]
