"""List what the documents can be filtered by."""

from citu.atlas import Atlas
from citu.atlas.axes import ByColumn, BySource
from citu.atlas.columns import Prose
from citu.atlas.selected import Selected
from citu.findings.views import Facet, Facets

MOST_VALUES = 200
"""Offered for the sources or for one column, the commonest first."""
MOST_COLUMNS = 30


def facets(atlas: Atlas) -> Facets:
    everything = atlas.select()
    columns: dict[str, Facet] = {}
    for name in everything.contents.columns:
        if len(columns) < MOST_COLUMNS and (facet := _facet(everything, ByColumn(name))).values:
            columns[name] = facet
    return Facets(*everything.dates(), _facet(everything, BySource()), columns)


def _facet(selected: Selected, axis: ByColumn) -> Facet:
    prose = sum(isinstance(value, Prose) for value in axis.column(selected.contents).labels)
    commonest = selected.commonest(axis, MOST_VALUES + 1 + prose)
    counts = [(value, n) for value, n in commonest if not isinstance(value, Prose)]
    return Facet(tuple(counts[:MOST_VALUES]), len(counts) <= MOST_VALUES)
