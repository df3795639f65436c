"""Put the report's findings into sentences."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import reduce
from importlib.metadata import version

from citu.exports.lettering import one_line, shortened
from citu.exports.report.course import Course, span
from citu.exports.scope import ExportScope
from citu.findings.summaries import Citation
from citu.findings.views import RegionChange, Table, Unit
from citu.model.edits import REMOVED
from citu.model.lists import column_label
from citu.model.messages import Message
from citu.model.passages import unit_name
from citu.model.views import UNNAMED, Region
from citu.store import settings
from citu.store.database import connect

LEADING = 3
"""Regions or phrases that a main finding names."""
_LONGEST_VALUE = 60
"""Ems of a title or a column's value."""
_OWN_ID = re.compile("[0-9a-f]{16}.*")
"""An id that citu made up tells a reader nothing."""


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def label(region: Region) -> str:
    if region.remainder and not region.label_phrases and not region.by_model:
        return Message(f"som.remainder_{region.remainder}")
    return region.label or UNNAMED


def clipped(text: str) -> str:
    return shortened(one_line(text), _LONGEST_VALUE)


def by(unit: Unit) -> Message:
    return Message(f"report.by_{unit}")


def column(name: str | None) -> str:
    """Name a column, or with None the sources."""
    return Message("report.source") if name is None else column_label(name)


def columns_of(table: Table) -> str:
    if table.kind == "period":
        return Message(f"report.by_{table.by}")
    return column(table.by if table.kind == "column" else None)


def counted(values: Iterable[tuple[str, int]]) -> Message:
    items = [Message("report.with_figure", name=clipped(value), figure=count) for value, count in values]
    return Message("report.list", items=items)


def source(citation: Citation, quoted: str = "") -> str:
    """Name a text so that it can be found again: by its title or its user's id, its source, date and address."""
    title, origin = citation.title, citation.source
    if title:
        # A title that is itself the quotation is not said twice, nor is one that names the file.
        name = Message("report.titled", title=clipped(title)) if quoted != title or not origin else ""
        origin = "" if name and origin.startswith(title) else origin
    else:
        is_ours = origin and _OWN_ID.fullmatch(citation.document)
        name = "" if is_ours else Message("report.untitled", id=clipped(citation.document))
    address = citation.url if citation.url and citation.url.startswith("http") else ""
    facts = name, clipped(origin), citation.date, shortened(address, 3 * _LONGEST_VALUE)
    first, *others = [fact for fact in facts if fact] or [Message("report.no_source")]
    return reduce(lambda first, second: Message("report.comma", first=first, second=second), others, first)


def direction(change: RegionChange | None) -> str:
    if not change or not change.clear:
        return Message("report.level")
    return Message("report.up" if change.after_share > change.before_share else "report.down")


def trend(course: Course, region: int, change: RegionChange | None) -> Iterator[Message]:
    counts = course.regions[region].counts
    if not change or not any(counts):
        yield Message("report.region_undated")
        return
    if len(course.regions) > 1:
        verdict = (
            "level" if not change.clear else "grew" if change.after_share > change.before_share else "shrank"
        )
        before, after = percent(change.before_share), percent(change.after_share)
        yield Message(
            f"report.trend_{verdict}", earlier=course.earlier, later=course.later, before=before, after=after
        )
    if counts.count(most := max(counts)) == 1:
        period = course.periods[counts.index(most)]
        yield Message("report.peak", period=span(period, period), most=most)


def leanings(table: Table, topics: Collection[int]) -> Iterator[Message]:
    """Name, for each of a column's two commonest values, the regions in which it is clearly commonest."""
    for place in sorted(range(len(table.values)), key=lambda place: -table.totals[place])[:2]:
        higher = [
            row
            for row, leaning in zip(table.rows, table.leanings, strict=True)
            if leaning[place] > 0 and row.region in topics
        ]
        shares = sorted(((row.counts[place] / row.total, row.label) for row in higher), reverse=True)
        if names := [with_figure(name, f"{share:.0%}") for share, name in shares[:LEADING]]:
            value, usual = clipped(table.values[place]), f"{table.totals[place] / table.counted:.0%}"
            yield Message("report.gist_value", by=columns_of(table), value=value, usual=usual, names=names)


def with_figure(name: str, figure: str) -> Message:
    return Message("report.with_figure", name=Message("report.quoted", text=name), figure=figure)


def method(scope: ExportScope, *, has_course: bool) -> Iterator[Message]:
    atlas = scope.atlas
    with connect(atlas.folder) as database:
        chosen = settings.read(database)
    # The other methods bear their authors' names.
    name = Message("report.method_combined") if chosen.method == "combined" else chosen.method
    yield Message("report.method_map", version=version("citu"), method=name, seed=str(chosen.seed))
    if atlas.unit != "document":
        yield Message("report.method_cut", unit=unit_name(atlas.unit))
    if chosen.embeddings:
        yield Message("report.method_embeddings")
    yield Message("report.method_counts", unit=unit_name(atlas.unit))
    yield Message("report.method_chance")
    if has_course:
        yield Message("report.method_course")
    if edits := sum(edit.kind != REMOVED and not edit.answers for edit in atlas.edits()):
        yield Message("report.method_corrections", edits=edits)
    if models := sorted({region.by_model.model for region in atlas.regions if region.by_model}):
        yield Message("report.method_models", models=models)
    yield Message("report.method_limits")
