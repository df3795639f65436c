"""Remember the folders that the user has worked in. Each has a file of its own, so that writers need no lock."""

import hashlib
import json
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from citu.store import trust

_KEY_LENGTH = 16


class Entry(NamedTuple):
    id: str
    """Names it in the app's addresses. A later project in the same folder gets another, so no old tab shows that."""
    folder: Path
    name: str
    """As it was last seen, for when the folder is gone."""
    opened: float


def note(folder: Path, name: str) -> None:
    """Put a folder at the top of the list. With no home to write in, there is no list."""
    with suppress(OSError, RuntimeError):
        file = _file(_key(folder))
        known = _read(file)
        id = known.id if known else file.stem + secrets.token_hex(4)
        if known and known.name == name:
            file.touch()
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps({"id": id, "folder": str(folder), "name": name}), encoding="ascii")


def forget(folder: Path) -> None:
    _file(_key(folder)).unlink(missing_ok=True)


def entries() -> list[Entry]:
    """List them, the last opened first."""
    found = filter(None, map(_read, _file("").parent.glob("*.json")))
    return sorted(found, key=lambda entry: -entry.opened)


def of_folder(folder: Path) -> Entry | None:
    return _read(_file(_key(folder)))


def with_id(id: str) -> Entry | None:
    entry = _read(_file(id[:_KEY_LENGTH])) if id.isalnum() else None
    return entry if entry and entry.id == id else None


def _key(folder: Path) -> str:
    return hashlib.sha256(ascii(os.path.normcase(folder)).encode()).hexdigest()[:_KEY_LENGTH]


def _file(key: str) -> Path:
    return trust.home() / "projects" / f"{key}.json"


def _read(file: Path) -> Entry | None:
    try:
        fields = json.loads(file.read_bytes())
        return Entry(fields["id"], Path(fields["folder"]), fields["name"], file.stat().st_mtime)
    except (OSError, ValueError, TypeError, LookupError):
        return None
