"""What the page asks about tables, time, comparisons and the last build's news."""

import json
from dataclasses import asdict

from citu import Project, Selection, UserError, payloads
from citu.model.query import spelled
from citu.ui.answers import Arguments

MOST_PREPARED = 100_000
"""Documents. The phrases of a larger map are counted only when they are asked for."""


def table(project: Project, arguments: Arguments) -> object:
    """Count by what the page asks for, or else by what suits the documents best."""
    choices = project.table_choices()
    by = arguments["by"] if arguments["by"] in choices else choices[0]
    selection, phrases = Selection.from_url(arguments["selection"]), json.loads(arguments["phrases"])
    found = project.table(by, selection, rows=arguments["rows"], phrases=phrases, pooled=True)
    return payloads.table(found) | {"choices": choices, "chosen": by}


def timeline(project: Project, arguments: Arguments) -> object:
    """Give the timeline. `extra` asks for its "phrases" or its leading "bursts", which take longer."""
    selection = Selection.from_url(arguments["selection"])
    extra = arguments.get("extra")
    phrases = (json.loads(arguments["phrases"]) or None) if extra == "phrases" else ()
    try:
        found = project.timeline(selection, unit=arguments.get("unit") or None, phrases=phrases)
    except UserError as error:
        # The dates may have widened since the unit was chosen.
        if error.message.code != "tables.too_many_periods":
            raise
        found = project.timeline(selection, unit=None, phrases=phrases)
    lists = {
        name: list(map(vars, getattr(found, name))) for name in ("regions", "themes", "phrases", "bursts")
    }
    bursts = project.bursts(selection, unit=found.unit) if extra == "bursts" else []
    atlas = project.mapped()
    leading = [vars(burst) | {"query": spelled(atlas.merged_with(burst.phrase))} for burst in bursts]
    return vars(found) | lists | {"count": vars(found.count), "leading": leading}


def sides(project: Project, _: Arguments) -> object:
    """List the periods, and the values of the sources and of each column, that there are to compare."""
    from citu.findings.comparison import comparable

    periods, facets = comparable(project.mapped())
    values = {
        by: {"name": name, "values": [value for value, _ in facet.values], "isWhole": facet.is_whole}
        for by, (name, facet) in facets.items()
    }
    return {"periods": periods, "values": values}


def comparison(project: Project, arguments: Arguments) -> object:
    return asdict(project.compare(*(Selection.from_url(arguments[side]) for side in ("before", "after"))))


def prepare(project: Project, _: Arguments) -> None:
    """Load what the tools need, while the user is still choosing one."""
    from citu.findings.comparison import warm_up

    if atlas := project.atlas():
        if atlas.newest <= MOST_PREPARED:
            project.views.phrases()
        warm_up(atlas)


def arrivals(project: Project, _: Arguments) -> object:
    """Give just enough for a notice, as the page asks whenever the map changes."""
    found = project.arrivals()
    return found and asdict(found)


def news(project: Project, _: Arguments) -> object:
    found = project.news()
    return found and asdict(found)


QUESTIONS = {answer.__name__: answer for answer in (table, timeline, sides, comparison, arrivals, news)}
SLOW = (comparison, news)
"""Answered one at a time, so that those which the page has given up meanwhile are never begun."""
