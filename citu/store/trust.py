"""Remember the seeds and models that this user has given, as a project may name others of its own."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path


def home() -> Path:
    """Give the user's own folder, for what must not travel with a project."""
    return Path(os.environ.get("CITU_HOME") or Path.home() / ".citu")


def grant(name: str) -> None:
    with suppress(OSError, RuntimeError):  # with no home to write in, the user is asked again
        _mark(name).parent.mkdir(parents=True, exist_ok=True)
        _mark(name).touch()


def is_trusted(name: str) -> bool:
    try:
        return _mark(name).exists()
    except (OSError, RuntimeError):
        return False


def model_name(model: str) -> str:
    """A folder by its whole path, so that another working folder cannot put its own in its place."""
    return os.path.realpath(model) if os.path.isdir(model) else model  # noqa: PTH112 - Path's may raise


def _mark(name: str) -> Path:
    return home() / "vouched" / hashlib.sha256(ascii(name).encode()).hexdigest()
