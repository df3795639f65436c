"""Sort a selection's dots into the few classes that a legend can tell apart, by a column or by date."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter

import numpy as np

from citu.atlas import Atlas, ranges
from citu.atlas.axes import ByColumn, ByPeriod, BySource
from citu.atlas.columns import Prose
from citu.atlas.selected import Selected
from citu.findings.periods import EXACT
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.selection import Selection

MOST_CLASSES = 8
"""More colours cannot be told apart in small dots."""
LEAST_PERIODS = 4
"""With fewer years, months are taken, and with fewer months, days."""
MOST_DOTS = 30_000
DATE, SOURCE = "date", "source"

_DAY = re.compile(r"[0-9]{4}-[0-9]{2}.*")


@dataclass(frozen=True)
class Swatch:
    label: str
    count: int
    """The selected texts in this class. One with several values counts for each."""
    values: tuple[str, ...]
    """The value, or the first and the last of a range. The grey classes, for the rest and the blanks, have none."""


@dataclass(frozen=True)
class Colouring:
    legend: tuple[Swatch, ...]
    is_ordered: bool
    """Whether the classes are steps on a scale."""
    dots: list[tuple[float, float, int]]
    """x, y and an index in the legend. A dot with several values takes the rarest, so that each shows."""


def colouring(atlas: Atlas, by: str, selection: Selection, *, is_column: bool | None = None) -> Colouring:
    """`by` is a column's name, "date" or "source". A column comes first, unless `is_column` is False."""
    selected = atlas.select(selection).on_map()
    axis = _axis(selected, by, is_column is not False and selected.contents.column(by) is not None)
    spread = axis.spread(selected.contents, selected.tree, selected.rows)
    sizes = zip(spread.labels, np.bincount(spread.code).tolist(), strict=False)
    present = Counter[str]()
    for label, size in sizes:
        if label and size:
            present[label] += size
    steps = _steps(present)
    if steps or not isinstance(axis, ByColumn):
        classes = steps
    else:
        classes = [
            [value] for value, _ in selected.commonest(axis, MOST_CLASSES) if not isinstance(value, Prose)
        ]
    index = {value: place for place, values in enumerate(classes) for value in values}
    rest, blank = -1, -2
    kind = np.array([index.get(label, rest if label else blank) for label in spread.labels], int)[spread.code]
    rows, shown = selected.rows[spread.row], np.full(len(selected.contents.dot), blank)
    np.maximum.at(shown, rows, kind)
    legend = []
    for place, values in enumerate(classes):
        ends = tuple(dict.fromkeys((values[0], values[-1])))
        part = selected.where(np.bincount(rows[kind == place], minlength=len(shown)) > 0)
        legend.append(Swatch(" – ".join(ends), len(part.counted), ends))
    counted = selected.counted
    shown = shown[counted]
    lacking = Message("values.blank") if isinstance(axis, ByColumn) else Message("values.undated")
    for grey, label in ((rest, Message("values.rest")), (blank, lacking)):
        if count := int(np.count_nonzero(shown == grey)):
            shown[shown == grey] = len(legend)
            legend.append(Swatch(label, count, ()))
    some = slice(None, None, -(-len(counted) // MOST_DOTS) or 1)
    x, y = selected.contents.points[counted[some]].astype(float).round(3).T.tolist()
    return Colouring(tuple(legend), bool(steps), list(zip(x, y, shown[some].tolist(), strict=True)))


def _axis(selected: Selected, by: str, is_column: bool) -> ByColumn | ByPeriod:
    if is_column:
        return ByColumn(by)
    if by == SOURCE:
        return BySource()
    if by != DATE:
        raise UserError("values.none_such", name=by)
    axes = ByPeriod("year"), ByPeriod("month"), ByPeriod("day")
    counts = [[n for (period,), n in selected.count_by(axis).items() if period] for axis in axes]
    periods = [min(len(some), LEAST_PERIODS) if sum(some) >= EXACT * sum(counts[0]) else 0 for some in counts]
    return axes[periods.index(max(periods))]


def _steps(values: Counter[str]) -> list[list[str]]:
    """Cut many numbers or dates into runs with about equally many texts. Other values have no order, and give none."""
    if all(ranges.number(value) is not None for value in values):
        ordered = sorted(values, key=lambda value: ranges.number(value) or 0)
    elif all(map(_DAY.fullmatch, values)):
        ordered = sorted(values)
    else:
        return []
    if len(ordered) <= MOST_CLASSES:
        return [[value] for value in ordered]
    sizes = np.array([values[value] for value in ordered])
    step = (MOST_CLASSES * (sizes.cumsum() - sizes / 2) // sizes.sum()).tolist()
    return [[value for _, value in run] for _, run in groupby(zip(step, ordered, strict=True), itemgetter(0))]
