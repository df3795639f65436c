"""Choose the tables that a report and an exported page carry, as nobody is there to ask for one."""

from dataclasses import replace

from citu.atlas.axes import ByColumn, BySource
from citu.exports.scope import ExportScope
from citu.findings.leading import leading_values
from citu.findings.tables import COLUMN, table
from citu.findings.views import Rows, Table
from citu.model.selection import Selection


def telling_columns(scope: ExportScope, most_values: int | None = None) -> list[str]:
    """Name the columns that have leading values, and the source if it has, as a table takes them."""
    names = []
    for leading in leading_values(scope.selected, 1):
        axis = BySource() if leading.column is None else ByColumn(leading.column)
        if not most_values or len(scope.selected.commonest(axis, most_values + 1)) <= most_values:
            names.append("source" if leading.column is None else COLUMN + leading.column)
    return names


def crosstabs(
    scope: ExportScope, rows: Rows, columns: list[str], selection: Selection | None = None
) -> list[Table]:
    """Count the selection, or a part of it, by each of these that it has two values of.

    A row with no selected document is left out, since a theme's name may tell of texts outside the selection.
    """
    if rows == "themes" and not scope.atlas.themes():
        return []
    tables = (
        _held(table(scope.atlas, by, selection or scope.selection, rows, pooled=True)) for by in columns
    )
    return [one for one in tables if one.rows and len(one.values) > 1]


def _held(found: Table) -> Table:
    kept = [index for index, row in enumerate(found.rows) if row.total]
    return replace(
        found, rows=tuple(found.rows[i] for i in kept), leanings=tuple(found.leanings[i] for i in kept)
    )
