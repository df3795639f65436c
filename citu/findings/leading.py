"""Find the commonest authors, keywords, ratings and other values of a region, or of any selection."""

from dataclasses import dataclass

from citu.atlas.axes import ByColumn, BySource
from citu.atlas.columns import Prose
from citu.atlas.selected import Selected
from citu.model.lists import is_date_or_measure

MOST_COLUMNS = 8


@dataclass(frozen=True)
class Leading:
    column: str | None
    """None stands for the sources."""
    values: tuple[tuple[str, int], ...]
    """Each with its documents, the commonest first."""


def leading_values(selected: Selected, most: int = 5) -> list[Leading]:
    """List the columns that tell documents apart, each with its commonest values in the selection.

    A value that only one document has leads nothing, so serial numbers and links drop out by themselves.
    """
    contents, found = selected.contents, []
    for axis in (*map(ByColumn, contents.columns), BySource()):
        column = axis.column(contents)
        if len(column.codes) < 2 or column.is_running or is_date_or_measure(column.labels):
            continue
        values = [
            pair for pair in selected.commonest(axis, most) if pair[1] > 1 and not isinstance(pair[0], Prose)
        ]
        if values:
            found.append(Leading(None if isinstance(axis, BySource) else axis.name, tuple(values)))
    return found[:MOST_COLUMNS]
