"""What the page asks about time, comparisons and the last build's news."""

from dataclasses import asdict

from citu import Project, Selection
from citu.ui.answers import Arguments


def timeline(project: Project, arguments: Arguments) -> object:
    return asdict(project.timeline(Selection.from_url(arguments["selection"]), unit="month"))


def sides(project: Project, _: Arguments) -> object:
    """List the periods and sources that there are to compare."""
    whole = project.timeline()
    whole = whole if whole.unit in ("year", "month") else project.timeline(unit="month")
    periods = [period for period, count in zip(whole.periods, whole.counts, strict=True) if count]
    return {"periods": periods, "sources": [source for source, _ in project.facets().sources.values]}


def comparison(project: Project, arguments: Arguments) -> object:
    return asdict(project.compare(*(Selection.from_url(arguments[side]) for side in ("before", "after"))))


def arrivals(project: Project, _: Arguments) -> object:
    """Give just enough for a notice, as the page asks whenever the map changes."""
    found = project.arrivals()
    return found and asdict(found)


def news(project: Project, _: Arguments) -> object:
    found = project.news()
    return found and asdict(found)


QUESTIONS = {answer.__name__: answer for answer in (timeline, sides, comparison, arrivals, news)}
SLOW = (comparison, news)
"""Answered one at a time, so that those which the page has given up meanwhile are never begun."""
