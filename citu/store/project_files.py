"""Name all that citu keeps in a project's folder, and delete that and nothing else: the folder may hold the user's."""

import gc
import re
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from citu.model.errors import UserError
from citu.store import builds, checksums, database, sources
from citu.store.replacing import patiently
from citu.store.symlinks import FILES, refuse_links

NAME = "citu-name.txt"
"""What the user calls the project, if not by its folder's name."""
MAPS = "citu-maps"
MAP_NAME = r"\d+-[\w-]*"
BUILD_FILE = (
    rf"[0-9a-f]{{32}}/({'|'.join(map(re.escape, (builds.FILE_NAME, builds.VECTORS, checksums.NAME)))})"
)

_CACHE_FILE = r"(search|embeddings)\.sqlite(-wal|-shm|-journal)?|learnt\.npz(\.draft)?"
_LOGS = "citu-crawl.log", "citu-job.log", "citu-job.json", "citu-job.draft"


def delete_derived(folder: Path) -> None:
    """Delete the builds, the caches and the logs, also under a reader's hands."""
    refuse_links(folder)
    for file in (
        *_matching(folder / builds.FOLDER, f"{BUILD_FILE}|{_CACHE_FILE}"),
        *map(folder.joinpath, _LOGS),
    ):
        if file.name != checksums.NAME:
            _delete(file)
    for draft in (folder / MAPS).glob(
        ".citu-" + "[0-9a-f]" * 8
    ):  # of a map whose making or deleting was killed
        shutil.rmtree(draft)
    gc.collect()  # on Windows, an atlas that waits to be collected keeps its seal from being deleted
    for build in (folder / builds.FOLDER).glob("[0-9a-f]" * 32):
        with suppress(OSError):  # a seal holds no text, and the next build sweeps it
            (build / checksums.NAME).unlink(missing_ok=True)
            build.rmdir()


def delete(folder: Path) -> None:
    """Delete a project, and its folder if that is then empty. The database goes first: if it is in use, all stays."""
    refuse_links(folder)
    _delete(folder / database.FILE_NAME)
    delete_derived(folder)
    for part in (folder / MAPS).glob("*"):
        if re.fullmatch(MAP_NAME, part.name) and part.is_dir():
            delete(part)
    for file in (
        *_matching(folder / sources.UPLOADS, sources.UPLOAD_NAME.pattern),
        *_matching(folder / builds.FOLDER, r"search\.sqlite\.lock"),
        *map(folder.joinpath, FILES),
    ):
        _delete(file)
    for emptied in (folder / MAPS, folder / sources.UPLOADS, folder / builds.FOLDER, folder):
        with suppress(OSError):
            emptied.rmdir()


def _matching(folder: Path, pattern: str) -> Iterator[Path]:
    for file in (*folder.glob("*"), *folder.glob("*/*")):
        if re.fullmatch(pattern, file.relative_to(folder).as_posix()):
            yield file


def _delete(file: Path) -> None:
    try:
        patiently(lambda: file.unlink(missing_ok=True))
    except PermissionError as error:
        raise UserError("sources.in_use", file=file) from error
