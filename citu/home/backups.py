"""Write a project as one file, and unpack such a file, whoever made it.

A backup is a ZIP of the project's own files, without its caches, logs and locks.
"""

import errno
import re
import shutil
import zipfile
import zlib
from contextlib import ExitStack, nullcontext
from pathlib import Path
from typing import IO
from zipfile import ZipFile, ZipInfo

from citu import submaps
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.store import builds, checksums, database, names, sources, watching
from citu.store.project_files import BUILD_FILE, MAP_NAME, MAPS, NAME
from citu.store.replacing import draft_folder, patiently

SUFFIX = ".citu"
MOST_PACKING = 500
"""No project shrinks as much. A file that says so is built to fill the disk."""
_MEMBER = re.compile(
    rf"(?P<project>({MAPS}/(?=[^/]{{1,60}}/){MAP_NAME}/){{0,20}})"
    rf"({re.escape(database.FILE_NAME)}|{re.escape(NAME)}|{builds.FOLDER}/{BUILD_FILE}"
    rf"|{sources.UPLOADS}/{sources.UPLOAD_NAME.pattern})"
)
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, FileExistsError


def write(folder: Path, target: Path) -> None:
    """Write the project as it is at one moment, whatever is crawled or built meanwhile."""
    with watching.stage(Message("waits.packing")), draft_folder(target.parent) as scratch:
        draft = scratch / "backup"
        with ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.writestr(NAME, names.read(folder))
            _pack(archive, folder, "", scratch / database.FILE_NAME)
        patiently(lambda: draft.replace(target))


def _pack(archive: ZipFile, folder: Path, prefix: str, copy: Path) -> None:
    with database.connect(folder, thorough=True) as connection, ExitStack() as held:
        # Under the lock no build is swept, so those that the copy names can still be held.
        with builds.lock(folder) if database.is_writable(folder) else nullcontext():
            database.copy(connection, copy)
            kept = [builds.folder_of(folder, name) for name in builds.kept(connection)]
            intact = [build for build in kept if builds.is_intact(build)]
            for build in intact:
                held.enter_context(checksums.hold(build))
        files = [file for build in intact for file in build.iterdir()]
        files += {sources.upload_file(folder, source.digest) for source in sources.read_all(connection)}
        members = {database.FILE_NAME: copy} | {
            name: file
            for file in files
            if _MEMBER.fullmatch(name := file.relative_to(folder).as_posix()) and file.is_file()
        }
        done, total = 0, sum(file.stat().st_size for file in members.values())
        for name, file in members.items():
            with file.open("rb") as stream, archive.open(prefix + name, "w", force_zip64=True) as packed:
                done = _copy(stream, packed, done, total)
        copy.unlink()
    for part in submaps.folders(folder):
        if database.exists(part):
            _pack(archive, part, f"{prefix}{MAPS}/{part.name}/", copy)


def _copy(source: IO[bytes], target: IO[bytes], done: int, total: int) -> int:
    """Copy a file and report the progress, in bytes of all files. Gives those that are done after it."""
    while block := source.read(2**20):
        done += target.write(block)
        watching.advance(done / total)
    return done


def unpack(file: Path, folder: Path) -> None:
    """Fill an empty folder from a backup, and check each database in it. Nothing is written anywhere else."""
    with watching.stage(Message("waits.unpacking")), file.open("rb") as stream:
        if stream.read(2) != b"PK":
            raise UserError("home.no_backup")
        try:
            with ZipFile(stream) as archive:
                members = archive.infolist()
                projects = _vet(members, file.stat().st_size, shutil.disk_usage(folder).free)
                done, total = 0, sum(member.file_size for member in members)
                for member in members:
                    (folder / member.filename).parent.mkdir(parents=True, exist_ok=True)
                    with archive.open(member) as packed, (folder / member.filename).open("xb") as unpacked:
                        done = _copy(packed, unpacked, done, total)
        except _DAMAGE as error:
            raise UserError("home.damaged_backup") from error
        except OSError as error:
            if error.errno != errno.EINVAL:  # which a damaged offset gives
                raise
            raise UserError("home.damaged_backup") from error
    for project in projects:
        try:
            with database.connect(folder / project, thorough=True) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
        except UserError as error:
            codes = {"store.newer_format": "home.newer_backup", "store.no_room": "store.no_room"}
            raise UserError(codes.get(error.message.code, "home.damaged_backup")) from error


def _vet(members: list[ZipInfo], packed_size: int, room: int) -> set[str]:
    """Refuse an archive that holds anything but a project's own files. Give the paths of its projects."""
    projects = {""}
    for member in members:
        is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not (match := _MEMBER.fullmatch(member.filename)) or not is_plain or member.flag_bits & 1:
            raise UserError("home.no_backup")
        projects.add(match["project"])
    size = sum(member.file_size for member in members)
    if size > MOST_PACKING * packed_size or database.FILE_NAME not in {member.filename for member in members}:
        raise UserError("home.no_backup")
    if size > room:
        raise UserError("store.no_room")
    return projects
