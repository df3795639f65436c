"""List, create, rename, back up, restore and delete projects."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from citu.home import backups, recent
from citu.model.errors import UserError
from citu.project import AnyPath, Project
from citu.sources.removing import parts
from citu.store import database, faults, locks, names, project_files
from citu.store.replacing import draft_folder, patiently

FOLDER = "citu-projects"
DEMO = "示例：澜川日报"


@dataclass(frozen=True)
class Listed:
    id: str
    name: str
    folder: Path
    opened: str
    """UTC, in ISO 8601."""
    is_missing: bool
    """Whether it has been moved or deleted, or lies on a drive that is not there."""


class Home:
    """Iterating lists the recent projects, the last opened first. A project is given by itself or by its folder."""

    def __init__(self, folder: AnyPath | None = None) -> None:
        """New and restored projects go in `folder`: by default CITU_PROJECTS, or citu-projects in the user's home."""
        usual = os.path.expanduser(f"~/{FOLDER}")  # noqa: PTH111 - Path's raises where there is no home
        self.folder = Path(folder or os.environ.get("CITU_PROJECTS") or usual).resolve()

    def __iter__(self) -> Iterator[Listed]:
        for file in self.folder.glob(f"[!.]*/{database.FILE_NAME}"):  # those that were moved or copied here
            if not recent.of_folder(file.parent.resolve()):
                self.note(file.parent)
        return map(_listed, recent.entries())

    def note(self, project: Project | AnyPath) -> None:
        """Put a project at the top of the list, if it exists."""
        if _exists(folder := _folder(project)):
            recent.note(folder, names.read(folder))

    def open(self, folder: AnyPath) -> Project:
        """List the project in a folder, such as one that was moved, and give it."""
        if not _exists(found := _folder(folder)):
            raise UserError("home.no_project", folder=found)
        self.note(found)
        return Project(found)

    def id_of(self, project: Project) -> str:
        if (entry := recent.of_folder(_folder(project))) is None:
            raise UserError("home.not_listed")
        return entry.id

    def with_id(self, id: str) -> Project:
        """Give the project that an address of the app names."""
        entry = recent.with_id(id)
        if entry is None or not _exists(entry.folder):
            raise UserError("home.gone")
        return Project(entry.folder)

    def create(self, name: str) -> Project:
        """Make an empty project in a new folder, whose name is as like this one as every system allows."""
        name = self._unused(name)
        with faults.explained(self.folder):
            folder = self._new_folder(name)
        with database.connect(folder, create=True):
            names.write(folder, name)
        return self._anew(folder)

    def demo(self, *, build: bool = True) -> Project:
        """Give the project of the sample site, which is made the first time. Without `build` it stays empty."""
        known = [listed.folder for listed in self if listed.name == DEMO and not listed.is_missing]
        project = self.open(known[0]) if known else self.create(DEMO)
        if build and not project.atlas():
            from citu import sample  # http.server is slow to load

            with sample.serve() as seed:
                project.crawl([seed], site=sample.SITE).wait()
            project.build()
        return project

    def rename(self, project: Project | AnyPath, name: str) -> None:
        """Call a project otherwise. Its folder keeps its name, so that open tabs and scripts go on working."""
        folder = self.open(_folder(project)).folder
        names.write(folder, self._unused(name, folder))
        self.note(folder)

    def back_up(self, project: Project | AnyPath, target: AnyPath) -> Path:
        """Write a project as one file. A folder as the target gets a new file, named for the project and the day."""
        folder, file = _folder(project), Path(target)
        if file.is_dir():
            file = next(
                free for free in _numbered(file, backup_name(folder), backups.SUFFIX) if not free.exists()
            )
        if file.suffix.lower() not in (backups.SUFFIX, ".zip") or not file.parent.is_dir():
            raise UserError("home.backup_target", file=file, suffix=backups.SUFFIX)
        with faults.explained(file.parent):
            backups.write(folder, file)
        return file

    def restore(self, backup: AnyPath) -> Project:
        """Make a new project of a backup. No other is touched, and a name that is taken gets a number."""
        if not Path(backup).is_file():
            raise UserError("home.no_backup")
        with faults.explained(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            with draft_folder(self.folder) as scratch:
                (draft := scratch / "citu").mkdir()
                backups.unpack(Path(backup), draft)
                wish, taken = names.read(draft), self._names()
                numbered = (f"{wish[: names.LONGEST - 6]} ({number})" for number in count(2))
                name = wish if wish not in taken else next(free for free in numbered if free not in taken)
                names.write(draft, name)
                folder = self._new_folder(name)
                folder.rmdir()  # Windows moves nothing onto a folder, be it empty
                patiently(lambda: draft.rename(folder))
        return self._anew(folder)

    def delete(self, project: Project | AnyPath) -> None:
        """Delete citu's files in a project's folder, and the folder too if it holds nothing else."""
        folder = _folder(project)
        if not _exists(folder):
            raise UserError("home.no_project", folder=folder)
        with faults.explained(folder):
            with locks.idle(folder, *parts(folder)):
                pass  # Windows cannot delete a lock that is held
            project_files.delete(folder)
        self.forget(folder)

    def forget(self, project: Project | AnyPath) -> None:
        """Take a project off the list, and leave its files."""
        recent.forget(_folder(project))

    def _names(self, without: Path | None = None) -> set[str]:
        return {listed.name for listed in self if not listed.is_missing and listed.folder != without}

    def _unused(self, name: str, folder: Path | None = None) -> str:
        if (name := names.tidied(name)) in self._names(folder):
            raise UserError("home.name_taken", name=name)
        return name

    def _new_folder(self, name: str) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        taken = {path.name.casefold() for path in self.folder.iterdir()}  # as Windows and macOS compare them
        folders = _numbered(self.folder, names.for_a_file(name))
        folder = next(free for free in folders if free.name.casefold() not in taken)
        folder.mkdir()
        return folder

    def _anew(self, folder: Path) -> Project:
        self.forget(folder)
        return self.open(folder)


def backup_name(folder: Path) -> str:
    """Give what a backup that is made today is called, without its suffix."""
    return f"{names.for_a_file(names.read(folder))[:50]} {datetime.now().astimezone():%Y-%m-%d}"


def _numbered(parent: Path, stem: str, suffix: str = "") -> Iterator[Path]:
    yield parent / f"{stem}{suffix}"
    yield from (parent / f"{stem} ({number}){suffix}" for number in count(2))


def _folder(project: Project | AnyPath) -> Path:
    return Path(project.folder if isinstance(project, Project) else project).resolve()


def _exists(folder: Path) -> bool:
    return os.path.isfile(folder / database.FILE_NAME)  # noqa: PTH113 - Path's raises for a drive that is not there


def _listed(entry: recent.Entry) -> Listed:
    exists = _exists(entry.folder)
    opened = datetime.fromtimestamp(entry.opened, UTC).isoformat(timespec="seconds")
    return Listed(
        entry.id, names.read(entry.folder) if exists else entry.name, entry.folder, opened, not exists
    )
