"""Open the current map. A corrected copy that is lost is made again, which takes no build."""

from functools import cache
from pathlib import Path

from citu.atlas import Atlas
from citu.model.errors import MapLostError
from citu.store import builds, edits
from citu.store.database import connect, is_writable, scratch_folder


def open_atlas(folder: Path) -> Atlas | None:
    """Give None before the first build, and if all that the map had is removed.

    Raises `MapLostError` if the build's own files are damaged or gone.
    """
    atlas = _current(folder)
    return atlas if atlas and atlas.tree.parent else None


def _current(folder: Path) -> Atlas | None:
    while True:
        with connect(folder) as database:
            if (build := builds.current(database)) is None:
                return None
            try:
                if not builds.is_intact(builds.folder_of(folder, build.folder)):
                    raise MapLostError("map.lost")
                return Atlas(folder, build)
            except MapLostError:
                if builds.current(database) != build:  # it was replaced and swept while we looked
                    continue
                if not builds.is_intact(builds.folder_of(folder, build.folder)):
                    raise
            if not is_writable(folder):
                return Atlas(folder, build, _private_copy(folder, build))
            with builds.lock(folder):
                if builds.current(database) == build:
                    builds.show_corrected(database, build, _replay(folder, build, folder).name)


@cache
def _private_copy(folder: Path, build: builds.Build) -> Path:
    return _replay(folder, build, scratch_folder())


def _replay(folder: Path, build: builds.Build, home: Path) -> Path:
    from citu.corrections.replay import corrected  # numpy and shapely are slow to load

    with connect(folder) as database:
        start, drawing = builds.folder_of(folder, build.folder), builds.drawing(database, build.number)
        return corrected(folder, database, start, edits.read_all(database), drawing, home=home)
