"""Write the report, chapter by chapter. It holds nothing of a document that is not selected."""

import warnings
from collections import Counter
from collections.abc import Sequence
from datetime import date
from io import BytesIO
from pathlib import Path

from citu.atlas.axes import ByPeriod, BySource
from citu.exports import picture
from citu.exports.crosstabs import crosstabs, telling_columns
from citu.exports.report import charts, wording
from citu.exports.report.course import Course, course_of, span
from citu.exports.report.word import Shaded, WordFile
from citu.exports.report.wording import LEADING, percent
from citu.exports.scope import ExportScope
from citu.findings.bursts import leading_bursts
from citu.findings.leading import Leading, leading_values
from citu.findings.summaries import summary
from citu.findings.tables import totals_by
from citu.findings.themes import Themes
from citu.findings.views import PhraseChange, Rows, Series, Table
from citu.model.messages import Message
from citu.model.passages import unit_name
from citu.model.views import Count, Region
from citu.store import names, watching

LISTED = 10
"""Rows of sources, of rising or falling phrases, and of bursts."""
MOST_VALUES, MOST_TABLES = 6, 3
"""The values of a column that fit across the page, and the columns that get a table."""
ACROSS = 60
"""The digits and gaps that fit across the page, beside the names of a table's rows."""
FEW_THEMES = 6
MAP_WIDTH = 560.0
"""Points. The map is drawn a little wider than the page, so that its smallest letters print at 6.5 points."""
_FILLS = {1: "F9D3B8", -1: "CFE1F2", 0: None}
_MARKS = {1: "↑", -1: "↓", 0: ""}


def write_docx(scope: ExportScope, file: Path) -> None:
    scope.mapped()
    with picture.settings([picture.chinese_font()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # an emoji in a name, which the text has too
        with watching.stage(None, 0, 0.3):
            report = _Report(scope)
        for chapter, start, end in (
            (report.gist, 0.3, 0.3),
            (report.material, 0.3, 0.35),
            (report.map, 0.35, 0.5),
            (report.regions, 0.5, 0.85),
            (report.themes, 0.85, 0.9),
            (report.rising, 0.9, 1),
            (report.method, 1, 1),
        ):
            with watching.stage(None, start, end):
                chapter()
    report.word.save(file)


class _Report:
    def __init__(self, scope: ExportScope) -> None:
        self.scope, self.atlas, self.course = scope, scope.atlas, course_of(scope)
        parts = self.atlas.regions_with(self.atlas.tree.parts(scope.selection.region))
        self.parts = sorted(
            (part for part in parts if scope.sizes[part.id]),
            key=lambda part: (part.mixed, -scope.sizes[part.id]),
        )
        self.changes = (
            {change.region: change for change in self.course.comparison.regions} if self.course else {}
        )
        self.places: dict[int | None, int] = {part.id: place for place, part in enumerate(self.parts)}
        self.topics = [part.id for part in self.parts if not part.mixed]
        """A remainder is counted like any region, but is no finding."""
        self.tables = self._tables("regions") if len(self.parts) > 1 else []
        themes = Themes(self.atlas.folder, lambda: self.atlas)
        self.coverage = themes.coverage(scope.selection) if self.atlas.themes() else None
        self.word = WordFile(Message("report.title"), scope.language)
        name = names.read(self.atlas.folder)
        subtitle = [name if name != "citu-project" else "", date.today().isoformat()]
        self.word.paragraph(" · ".join(filter(None, subtitle)), style="Subtitle")

    def gist(self) -> None:
        word, scope = self.word, self.scope
        word.heading(Message("report.gist"))
        largest = [
            wording.with_figure(wording.label(part), self._share(part))
            for part in self.parts[:LEADING]
            if not part.mixed
        ]
        count = scope.selected.count.message()
        word.paragraph(
            Message("report.gist_size", count=count, regions=len(self.parts)),
            Message("report.gist_largest", largest=largest) if largest and len(self.parts) > 1 else None,
            self.atlas.too_few,
            style="List Bullet",
        )
        points: list[Message] = []
        if course := self.course:
            clear = [
                change
                for change in course.comparison.regions
                if change.clear and change.region in self.topics
            ]
            found = {
                "report.gist_grew": [c.label for c in clear if c.after_share > c.before_share],
                "report.gist_shrank": [c.label for c in clear[::-1] if c.after_share < c.before_share],
                "report.gist_phrases": [change.phrase for change in course.comparison.phrases.rising],
            }
            points += [
                Message(code, names=listed[:LEADING], earlier=course.earlier, later=course.later)
                for code, listed in found.items()
                if listed
            ]
        for table in self.tables:
            points += wording.leanings(table, self.topics) if table.kind != "period" else ()
        sizes = Counter(
            {one.name: one.count.documents for one in self.coverage.themes} if self.coverage else ()
        )
        if themes := (+sizes).most_common(LEADING):
            whole = scope.selected.count.documents
            figures = [wording.with_figure(name, percent(size / whole)) for name, size in themes]
            points.append(Message("report.gist_themes", largest=figures))
        for point in points:
            word.paragraph(point, style="List Bullet")

    def material(self) -> None:
        word, selected = self.word, self.scope.selected
        word.heading(Message("report.material"))
        sources, count, (first, last) = selected.count_by(BySource()), selected.count, selected.dates()
        commonest = [(name or Message("report.no_source"), n) for (name,), n in sources.most_common(LISTED)]
        undated = count.documents - totals_by(selected, ByPeriod("year")).total()
        dated = totals_by(selected.on_map(), ByPeriod("year")).total()
        strays = dated - sum(self.course.totals) if self.course else 0
        word.paragraph(
            Message("report.one_source", count=count.message(), source=commonest[0][0])
            if len(sources) == 1
            else Message("report.sources", count=count.message(), sources=len(sources)),
            Message("report.dates", span=span(first, last)) if first and last else Message("report.no_dates"),
            Message("report.undated", count=self._count(undated)) if first and undated else None,
            Message("report.strays", count=self._count(strays), span=self.course.whole)
            if self.course and strays
            else None,
            Message("report.unmapped", count=self._count(count.unmapped)) if count.unmapped else None,
            Message("report.filter", terms=terms) if (terms := self.scope.terms()) else None,
        )
        self._leading([one for one in leading_values(selected, LISTED) if one.column])
        if len(sources) > 1:
            caption = Message(
                "report.sources_caption" if len(sources) <= LISTED else "report.main_sources_caption"
            )
            rows = [[name, f"{n:,}", percent(n / count.documents)] for name, n in commonest]
            word.table(caption, [[Message("report.source"), *self._figures()], *rows])
        if course := self.course:
            chart = charts.Bars(course.periods, 110).png(course.totals, are_shares=False)
            word.figure(
                chart,
                Message(
                    "report.timeline_caption", unit=unit_name(self.atlas.unit), period=wording.by(course.unit)
                ),
            )

    def map(self) -> None:
        word = self.word
        word.heading(Message("report.map"))
        picture.draw(self.scope, MAP_WIDTH).savefig(png := BytesIO(), format="png", dpi=220)
        word.figure(png.getvalue(), Message("report.map_caption"))
        word.paragraph(Message("report.map_reading"), style="Note")
        rows = [
            [self._numbered(part.id), f"{self.scope.sizes[part.id]:,}", self._share(part)]
            + ([wording.direction(self.changes.get(part.id))] if self.course else [])
            for part in self.parts
        ]
        head = [
            Message("report.region"),
            *self._figures(),
            *([Message("report.trend")] if self.course else []),
        ]
        word.table(Message("report.regions_caption"), [head, *rows])
        if course := self.course:
            word.paragraph(
                Message("report.trend_note", earlier=course.earlier, later=course.later), style="Note"
            )
        if len(self.parts) > 1:
            self._crosstabs("regions", [course.regions[part.id] for part in self.parts] if course else [])

    def regions(self) -> None:
        self.word.heading(Message("report.regions"))
        bars = charts.Bars(self.course.periods, 62) if self.course else None
        for region in watching.counted(self.parts, len(self.parts)):
            self._region(region, bars)

    def _region(self, region: Region, bars: charts.Bars | None) -> None:
        word, scope, course = self.word, self.scope, self.course
        word.heading(wording.label(region), 2)
        word.introduce(
            Message(
                "report.region_size", count=self._count(scope.sizes[region.id]), share=self._share(region)
            ),
            Message("report.mixed") if region.mixed else None,
            *(wording.trend(course, region.id, self.changes.get(region.id)) if course else ()),
        )
        if course and bars and any((series := course.regions[region.id]).counts):
            # The only region has all of each period.
            are_shares = len(self.parts) > 1
            chart = bars.png(course.shares(series) if are_shares else series.counts, are_shares=are_shares)
            code = "report.shares_caption" if are_shares else "report.counts_caption"
            word.figure(chart, Message(code, name=region.label_parts[0], period=wording.by(course.unit)))
        subregions = sorted(
            self.atlas.children(region.id), key=lambda part: (part.mixed, -scope.sizes[part.id])
        )
        if held := [(part.label_parts[0], n) for part in subregions[:5] if (n := scope.sizes[part.id])]:
            word.paragraph(
                wording.counted(held),
                lead=Message("report.lead", name=Message("report.subregions")),
                style="Facts",
            )
        self._leading(leading_values(scope.selected.within(region.id)))
        found = summary(self.atlas, scope.selected, region)
        if written := found.by_model:
            cited = [Message("report.cited", source=wording.source(one)) for one in written.citations]
            basis = Message("report.model_cites", sources=cited) if cited else None
            word.paragraph(written.text, basis, lead=Message("report.model_summary", model=written.model))
        if found.quotes:
            word.introduce(lead=Message("report.lead", name=Message("report.typical")))
        else:
            word.paragraph(Message("report.no_sentences"))
        for quote in found.quotes:
            source = Message("report.credit", source=wording.source(quote.citation, quote.text))
            word.quote(Message("report.quoted", text=quote.text), source)

    def themes(self) -> None:
        """Write the user's themes. One that holds nothing here is not named, as it may tell of other documents."""
        word, coverage = self.word, self.coverage
        if not coverage:
            return
        whole, uncovered = self.scope.selected.count.documents, coverage.uncovered.documents
        held = [theme for theme in coverage.themes if theme.count.documents]
        word.heading(Message("report.themes"))
        word.paragraph(
            Message("report.themes_reading", count=self._count(uncovered), share=percent(uncovered / whole)),
            Message("report.empty_themes", themes=empty)
            if (empty := len(coverage.themes) - len(held))
            else None,
            Message("report.uncovered", phrases=list(coverage.phrases[:LISTED]))
            if coverage.phrases
            else None,
        )
        if held:
            head = [Message("report.theme"), Message("report.query"), *self._figures()]
            rows = [
                [t.name, t.query, f"{t.count.documents:,}", percent(t.count.documents / whole)] for t in held
            ]
            word.table(Message("report.themes_caption"), [head, *rows], words=2)
            self._crosstabs("themes", self.course.themes if self.course else [])

    def rising(self) -> None:
        word, course = self.word, self.course
        word.heading(Message("report.rising"))
        if not course:
            word.paragraph(Message("report.no_course"))
            return
        comparison, phrases = course.comparison, course.comparison.phrases
        grown = [
            c.label
            for c in comparison.regions
            if c.clear and c.region in self.topics and c.after_share > c.before_share
        ]
        before, after = self._count(comparison.before), self._count(comparison.after)
        word.paragraph(
            Message(
                "report.compared", earlier=course.earlier, later=course.later, before=before, after=after
            ),
            Message("report.grown", names=grown) if grown else Message("report.none_grown"),
            None if phrases.rising else Message("report.none_rising"),
            Message("report.sampled")
            if phrases.read_before + phrases.read_after < comparison.before + comparison.after
            else None,
        )
        self._changes(Message("report.rising_caption"), phrases.rising, course.earlier, course.later)
        self._changes(Message("report.falling_caption"), phrases.falling, course.earlier, course.later)
        if bursts := leading_bursts(self.atlas, course.selection, course.unit)[: 2 * LISTED]:
            head = [Message("report.phrase"), Message("report.when"), self._figures()[0]]
            ordered = sorted(bursts, key=lambda burst: (burst.first, burst.last))
            rows = [[burst.phrase, span(burst.first, burst.last), f"{burst.count:,}"] for burst in ordered]
            word.table(Message("report.bursts_caption"), [head, *rows], words=2)
            word.paragraph(Message("report.bursts_note"), style="Note")

    def method(self) -> None:
        self.word.heading(Message("report.method"))
        self.word.paragraph(*wording.method(self.scope, has_course=bool(self.course)))

    def _leading(self, columns: Sequence[Leading]) -> None:
        for leading in columns:
            lead = Message("report.lead", name=wording.column(leading.column))
            self.word.paragraph(wording.counted(leading.values), lead=lead, style="Facts")

    def _changes(self, caption: Message, changes: Sequence[PhraseChange], earlier: str, later: str) -> None:
        rows = [[c.phrase, percent(c.before_share), percent(c.after_share)] for c in changes[:LISTED]]
        if rows:
            self.word.table(caption, [[Message("report.phrase"), earlier, later], *rows])

    def _tables(self, rows: Rows) -> list[Table]:
        scope, course = self.scope, self.course
        by_value = crosstabs(scope, rows, telling_columns(scope, MOST_VALUES))[:MOST_TABLES]
        if not course or len(course.periods) * (len(f"{max(*course.totals, 100):,}") + 2) > ACROSS:
            return by_value
        return crosstabs(scope, rows, [course.unit], course.selection) + by_value

    def _crosstabs(self, rows: Rows, through_time: Sequence[Series]) -> None:
        """Write the tables of regions or themes. More periods than a table has room for are drawn."""
        kind = Message("report.region" if rows == "regions" else "report.theme")
        tables = self.tables if rows == "regions" else self._tables(rows)
        if self.course and through_time and not any(table.kind == "period" for table in tables):
            self._draw_course(self.course, kind, through_time)
        for table in tables:
            lines: list[list[str | Shaded]] = [[kind, *map(wording.clipped, table.values)]]
            pairs = zip(table.rows, table.leanings, strict=True)
            for row, leanings in sorted(pairs, key=lambda pair: self.places.get(pair[0].region, 0)):
                texts = [
                    f"{n:,}" if table.kind == "period" else f"{n:,} ({n / row.total:.0%})" for n in row.counts
                ]
                cells = [
                    Shaded(_MARKS[lean] + text, _FILLS[lean])
                    for text, lean in zip(texts, leanings, strict=True)
                ]
                lines.append([row.label if row.region is None else self._numbered(row.region), *cells])
            lines.append([Message("tables.all"), *(f"{total:,}" for total in table.totals)])
            self.word.table(
                Message("report.crosstab_caption", rows=kind, by=wording.columns_of(table)), lines
            )
            shares = None if table.kind == "period" else Message("report.row_shares")
            self.word.paragraph(shares, Message("report.leanings"), *table.notes(), style="Note")

    def _draw_course(self, course: Course, kind: Message, rows: Sequence[Series]) -> None:
        """Draw a few themes one by one, and else all rows in one picture. A region's own chart comes later."""
        period = wording.by(course.unit)
        if rows[0].region is None and len(rows) <= FEW_THEMES:
            bars = charts.Bars(course.periods, 62)
            for row in rows:
                caption = Message("report.shares_caption", name=row.label, period=period)
                self.word.figure(bars.png(course.shares(row), are_shares=True), caption)
        else:
            names = [row.label if row.region is None else self._numbered(row.region) for row in rows]
            chart = charts.heat_map(course.periods, names, [*map(course.shares, rows)])
            self.word.figure(chart, Message("report.heat_caption", rows=kind, period=period))

    def _numbered(self, id: int) -> str:
        """Give a region's label after its place among the regions."""
        place = self.places[id]
        return f"{place + 1}. {self.word.worded(wording.label(self.parts[place]))}"

    def _figures(self) -> list[Message]:
        return [Message("report.number", unit=unit_name(self.atlas.unit)), Message("report.share")]

    def _count(self, number: int) -> Message:
        return Count(number, unit=self.atlas.unit).message()

    def _share(self, region: Region) -> str:
        return percent(self.scope.sizes[region.id] / self.scope.size)
