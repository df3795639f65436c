"""Choose the periods of a timeline: days, weeks, months or years, without gaps."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from typing import get_args

import numpy as np

from citu.atlas import Atlas
from citu.atlas.axes import ByPeriod, week_of
from citu.atlas.selected import Selected
from citu.findings.tables import STRAY, totals_by
from citu.findings.views import Unit, UnitWish
from citu.model.errors import UserError
from citu.model.selection import Selection

SUITED: dict[Unit, int] = {"day": 92, "week": 27, "month": 48}
"""The most periods for which a unit is chosen unasked. Beyond four years, months show seasons and hide the trend."""
EXACT = 0.9
"""The share of the dates that must be as exact as a unit, for it to be chosen unasked."""
SHORT = 24
"""Periods. A longer span is cut short where strays have doubled it, unless the user has set its dates."""
MONTHLY: dict[Unit, int] = {"month": 180}
"""The same as `SUITED` for scripts, which expect months for up to 15 years."""
MOST_PERIODS = 1100
"""Three years of days, at about a pixel each."""


@dataclass(frozen=True)
class Periods:
    axis: ByPeriod
    names: tuple[str, ...]
    units: tuple[Unit, ...]
    """All that the dates allow."""


def periods_around(atlas: Atlas, selection: Selection, unit: UnitWish) -> Periods:
    """Name the periods that the filters span, which also shows the time before a phrase or a topic appears."""
    return periods(
        atlas.select(replace(selection, query="", themes=(), unthemed=False, region=None)),
        unit,
        whole=bool(selection.since and selection.until),
    )


def periods(selected: Selected, unit: UnitWish = None, *, whole: bool = False) -> Periods:
    """Name the periods that the selection spans, in the finest unit that suits it unless one is given."""
    suitable = MONTHLY if unit == "monthly" else SUITED
    unit = None if unit == "monthly" else unit
    if unit and unit not in get_args(Unit):
        raise UserError("tables.no_such_unit", given=unit, units=list(get_args(Unit)))
    counts: dict[Unit, Counter[str]] = {one: totals_by(selected, ByPeriod(one)) for one in get_args(Unit)}
    places = {
        one: np.repeat(np.array([_place(name, one) for name in known], int), list(known.values()))
        for one, known in counts.items()
    }
    spans = {one: _span(known, whole) for one, known in places.items()}
    units = tuple(one for one, span in spans.items() if span and (one == "year" or len(span) <= MOST_PERIODS))
    if unit and spans[unit] and unit not in units:
        raise UserError("tables.too_many_periods", periods=len(spans[unit]), most=MOST_PERIODS)
    suited = (
        one
        for one, most in suitable.items()
        if one in units
        and len(places[one]) >= EXACT * len(places["year"])
        and len(_core(places[one])) <= most
    )
    unit = unit or next(suited, "year")
    return Periods(ByPeriod(unit), tuple(_name(place, unit) for place in spans[unit][-MOST_PERIODS:]), units)


def _core(places: np.ndarray) -> range:
    first, last = np.quantile(places, [STRAY, 1 - STRAY], method="nearest")
    return range(first, last + 1)


def _span(places: np.ndarray, whole: bool) -> range:
    if not len(places):
        return range(0)
    core = _core(places)
    if not whole and np.ptp(places) >= max(SHORT, 2 * len(core)):
        room = len(core) // 4
        places = places[(core.start - room <= places) & (places < core.stop + room)]
    return range(places.min(), places.max() + 1)


def _place(name: str, unit: Unit) -> int:
    """Number a period, so that the next one has the next number."""
    if unit in ("year", "month"):
        return int(name) if unit == "year" else 12 * int(name[:4]) + int(name[5:]) - 1
    day = date.fromisoformat(name).toordinal()  # a week's is its Monday
    return day if unit == "day" else day // 7


def _name(place: int, unit: Unit) -> str:
    if unit in ("year", "month"):
        return f"{place:04}" if unit == "year" else f"{place // 12:04}-{place % 12 + 1:02}"
    if unit == "day":
        return date.fromordinal(place).isoformat()
    return week_of(date.fromordinal(7 * place + 1))
