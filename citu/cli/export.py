"""The command that writes a project to a file."""

from citu.cli.options import FilterOptions, Folder
from citu.cli.paths import TypedPath
from citu.cli.terminal import progress_bar, tell
from citu.model.messages import Message
from citu.project import DEFAULT_FOLDER, Project


def export(
    file: TypedPath,
    /,
    *,
    query: str = "",
    filters: FilterOptions | None = None,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Write the map or its documents to a file."""
    selection = (filters or FilterOptions()).selection(query)
    with progress_bar() as progress:
        report = Project(folder).export(file, selection, progress)
    tell(Message("export.done", count=report.count.message(), file=file, note=report.note or ""))
