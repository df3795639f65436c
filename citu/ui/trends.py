"""What the page asks about time, comparisons and the last build's news."""

from dataclasses import asdict
from itertools import islice

from citu import Project, Selection
from citu.trends.arrivals import beside_earlier
from citu.trends.ledger import ledger_of
from citu.ui.answers import Arguments

MOST_SOURCES = 200
"""Offered for comparing, the largest first."""


def timeline(project: Project, arguments: Arguments) -> object:
    return asdict(project.timeline(Selection.from_url(arguments["selection"])))


def sides(project: Project, _: Arguments) -> object:
    """What there is to compare."""
    whole, atlas = project.timeline(), project.atlas()
    assert atlas
    periods = [period for period, count in zip(whole.periods, whole.counts, strict=True) if count]
    return {"periods": periods, "sources": list(islice(ledger_of(atlas).sources, MOST_SOURCES))}


def comparison(project: Project, arguments: Arguments) -> object:
    return asdict(project.compare(*(Selection.from_url(arguments[side]) for side in ("before", "after"))))


def arrivals(project: Project, _: Arguments) -> object:
    """Enough for a notice, and quick: the page asks whenever the map changes."""
    atlas = project.atlas()
    if atlas is None:
        return None
    with beside_earlier(project.folder, atlas) as (database, earlier):
        # A crawl's first, partial map is replaced by a fresh one, and that is no update.
        (fresh,) = database.execute("SELECT fresh FROM builds ORDER BY number DESC LIMIT 1").fetchone()
    return {"added": earlier.added, "since": earlier.finished} if earlier and not fresh else None


def news(project: Project, _: Arguments) -> object:
    found = project.news()
    return found and asdict(found)


QUESTIONS = {answer.__name__: answer for answer in (timeline, sides, comparison, arrivals, news)}
SLOW = (comparison, news)
"""Answered one at a time, so that those which the page has given up meanwhile are never begun."""
