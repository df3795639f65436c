"""The command that writes a project to a file."""

from pathlib import Path

from citu.cli.options import Folder
from citu.cli.terminal import counted, progress_bar, tell
from citu.errors import UserError
from citu.project import DEFAULT_FOLDER, Project
from citu.selection import Selection


def export(
    file: Path,
    /,
    *,
    query: str = "",
    source: tuple[str, ...] = (),
    since: str | None = None,
    until: str | None = None,
    column: tuple[str, ...] = (),
    region: int | None = None,
    folder: Folder = DEFAULT_FOLDER,
) -> None:
    """Write the map or its documents to a file.

    Parameters
    ----------
    file
        Its suffix chooses the format: .html, .png, .svg, .xlsx, .csv or .jsonl.
    query
        Only what this search finds.
    source
        Only from this site or file. Repeat it for several.
    since
        Only from this year, month or day on: 2024, 2024-03 or 2024-03-05.
    until
        Only up to the end of this year, month or day.
    column
        Only with this NAME=VALUE in an imported column. Repeat it for several.
    region
        Only in the region with this id.
    """
    columns: dict[str, list[str]] = {}
    for name, equals, value in (given.partition("=") for given in column):
        if not equals:
            raise UserError(f"--column takes NAME=VALUE, not “{name}”.")
        columns.setdefault(name, []).append(value)
    selection = Selection(query, source, since, until, columns, region)
    with progress_bar() as progress:
        report = Project(folder).export(file, selection, progress)
    tell(f"{counted(report.documents, 'document')} exported to {file}. {report.note or ''}".strip())
