"""Put a finished file or folder in its place, in a way that also works on Windows."""

import re
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

Result = TypeVar("Result")

TRIES, PAUSE_SECONDS = 60, 0.05
_RESERVED = re.compile(r'[<>:"|?*\x00-\x1f]|^(con|prn|aux|nul|com[1-9]|lpt[1-9]) *(\.|$)|[. ]$', re.I)


def patiently(action: Callable[[], Result]) -> Result:
    """Do something to a file that a reader or a virus scanner may have open for a moment.

    Windows refuses to replace, move or delete an open file, and to open one that is being replaced.
    """
    for _ in range(TRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return action()
        time.sleep(PAUSE_SECONDS)
    return action()


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Make a hidden folder for drafts, and delete it afterwards.

    On Windows, what is moved out of a `TemporaryDirectory` stays closed to all other users.
    """
    folder = parent / f".citu-{uuid.uuid4().hex[:8]}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def is_reserved(name: str) -> bool:
    """Tell whether Windows would refuse this name, or take it for a device or for a part of another file."""
    return _RESERVED.search(name) is not None
