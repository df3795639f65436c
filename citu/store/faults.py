"""Say in one line what the disk or the database refused, and what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citu.model.errors import UserError, cause_of


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    # Python itself raises the last, with no code, where a text is no longer UTF-8.
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "not decode" in str(error)


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the faults of work in this folder into `UserError`. A mistake in a query stays what it is."""
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise UserError("store.damaged", folder=folder) from error
        match code_of(error):
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise UserError("store.no_room") from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise UserError("store.cannot_write", folder=folder, cause=str(error)) from error
            case sqlite3.SQLITE_BUSY:
                raise UserError("store.busy", folder=folder) from error
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise UserError("store.no_room") from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR):
            raise UserError("store.cannot_write", folder=folder, cause=cause_of(error)) from error
        raise
