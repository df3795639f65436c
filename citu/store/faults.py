"""Say in one line what the disk or the database refused, and what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from citu.errors import UserError

_NO_ROOM = "The disk is full, or failed to write. Nothing stored is lost: free some space and try again."


def code_of(error: sqlite3.Error) -> int:
    """SQLite's primary result code."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    # Python itself raises the last, with no code, where a text is no longer UTF-8.
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "not decode" in str(error)


def damaged(folder: Path) -> UserError:
    return UserError(
        f"The database in {folder} is damaged, and was left as it is. "
        "Restore the folder from a backup, or choose another with -p."
    )


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Turns the faults of work in this folder into `UserError`. A mistake in a query stays what it is."""
    try:
        yield
    except sqlite3.Error as error:
        if is_damage(error):
            raise damaged(folder) from error
        match code_of(error):
            case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
                raise UserError(_NO_ROOM) from error
            case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
                raise _forbidden(folder, str(error)) from error
            case sqlite3.SQLITE_BUSY:
                raise UserError(
                    f"Another citu command or program is still writing to {folder}. Try again when it ends."
                ) from error
        raise
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise UserError(_NO_ROOM) from error
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR):
            raise _forbidden(folder, str(error.strerror)) from error
        raise


def _forbidden(folder: Path, cause: str) -> UserError:
    return UserError(f"citu cannot write in {folder} ({cause}). Check its rights, or use another folder.")
