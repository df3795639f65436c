"""Options that several commands share."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from citu.crawling import crawl_settings
from citu.importers.files.file import DateOrder, File, ReadSettings
from citu.importers.files.problems import Problem
from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.selection import Selection
from citu.model.settings import BuildSettings
from crawler import CrawlSettings
from crawler.settings import Strategy
from extraction.settings import ExtractionSettings, Method, Metric

Folder = Annotated[Path, Parameter(name=["--project", "-p"], help="The project's folder.", show_default=True)]
AsJson = Annotated[bool, Parameter(name="--json", help="Print JSON, for programs.")]
NoOpen = Annotated[bool, Parameter(help="Stop after the build.")]


@Parameter(name="*", group="Crawling")
@dataclass(frozen=True)
class CrawlOptions:
    max_pages: Annotated[int, Parameter(show_default=True)] = CrawlSettings().max_pages
    """The most pages to fetch in this run."""
    depth: int | None = None
    """The most links to follow from a seed. By default, any number."""
    delay: float | None = None
    """Seconds between requests to a site. By default about one, and none on this computer."""
    whole_site: Annotated[bool | None, Parameter(negative="--no-whole-site")] = None
    """Crawl the whole site, also from a section's address. Later crawls from that address do so too."""
    include: tuple[str, ...] = ()
    """Keep only articles whose address holds this, such as /art/2024/. May be repeated."""
    exclude: tuple[str, ...] = ()
    """Leave out addresses that hold this, such as /video/. A star stands for any text. May be repeated."""
    since: str | None = None
    """Leave out articles from before this year, month or day: 2024, 2024-03 or 2024-03-05."""
    max_minutes: float | None = None
    """The most minutes that this run may take."""
    strategy: Strategy | None = None
    """The order of pages. By default breadth, or best-first with --keywords or --leave-sites."""
    keywords: Annotated[tuple[str, ...], Parameter(consume_multiple=True)] = ()
    """Fetch pages about these first. Give them after the addresses."""
    leave_sites: bool = False
    """Follow promising links to other public sites too."""
    crossover: Annotated[float, Parameter(show_default=True)] = CrawlSettings().crossover
    """With --strategy genetic, the chance of taking a page that two fit pages link to."""
    mutation: Annotated[float, Parameter(show_default=True)] = CrawlSettings().mutation
    """With --strategy genetic, the chance of taking any waiting page at random."""
    render: Annotated[bool, Parameter(negative="--no-render")] = True
    """Read pages that JavaScript draws in your Chrome, Edge or Chromium."""

    def settings(self) -> CrawlSettings:
        return crawl_settings(vars(self))


@Parameter(name="*", group="Reading files")
@dataclass(frozen=True)
class ReadOptions:
    text_column: tuple[str, ...] = ()
    """The column that holds the text, by name or number. Repeat it to join several."""
    title_column: str | None = None
    """The column that holds the title, by name or number, or none."""
    date_column: str | None = None
    """The column that holds the date, by name or number, or none."""
    lines: Annotated[bool | None, Parameter(negative="--no-lines")] = None
    """Take each line of a .txt file as a document, or the whole file again."""
    date_order: DateOrder | None = None
    """How to read a date such as 03/05/2024."""
    member: str | None = None
    """The file in an archive for which these options are meant."""

    def settings(self) -> ReadSettings:
        return ReadSettings(**vars(self))


@Parameter(name="*", group="Filters")
@dataclass(frozen=True)
class FilterOptions:
    source: tuple[str, ...] = ()
    """Only from this site or file. Repeat it for several."""
    since: str | None = None
    """Only from this year, month or day on: 2024, 2024-03 or 2024-03-05."""
    until: str | None = None
    """Only up to the end of this year, month or day."""
    column: tuple[str, ...] = ()
    """Only with this NAME=VALUE in an imported column. Repeat it for several."""
    region: int | None = None
    """Only in the region with this id."""
    theme: tuple[str, ...] = ()
    """Only in your theme of this name. Repeat it for what several have in common."""
    unthemed: bool = False
    """Only what none of your themes covers."""

    def selection(self, query: str) -> Selection:
        columns: dict[str, list[str]] = {}
        for name, equals, value in (given.partition("=") for given in self.column):
            if not equals:
                raise UserError("search.column_syntax", given=name)
            columns.setdefault(name, []).append(value)
        return Selection(
            query.strip(),
            self.source,
            self.since,
            self.until,
            columns,
            self.region,
            self.theme,
            self.unthemed,
        )


@Parameter(name="*")
@dataclass(frozen=True)
class PhraseOptions:
    method: Method | None = None
    """How key phrases are found. By default, combined."""
    keep: tuple[str, ...] | None = None
    """A phrase to keep whole, or a file with one on each line. May be repeated."""
    stop_words: tuple[str, ...] | None = None
    """A word that no phrase may hold, or a file with one on each line. May be repeated."""

    def given(self) -> dict[str, Any]:
        """Give the options that the user gave, with each file replaced by its lines."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return given | {name: _read_lists(given[name]) for name in ("keep", "stop_words") if name in given}


@Parameter(name="*", group="Building. The project keeps these until you change them")
@dataclass(frozen=True)
class BuildOptions(PhraseOptions):
    regions: int | None = None
    """The number of regions at the top level. By default it follows the data."""
    seed: int | None = None
    """The same documents and seed give the same map."""
    embeddings: str | None = None
    """A sentence-embedding model, by hub name or folder, or `none`. Needs the extra `embeddings`."""
    defaults: bool = False
    """Clear the settings that the project has kept."""
    fresh: bool = False
    """This once, draw the map afresh instead of growing the last one."""

    def changes(self) -> dict[str, Any]:
        """Give the changes to the project's settings, or refuse a mistake in them."""
        changes = self.given()
        if changes.get("embeddings", "").lower() == "none":
            changes["embeddings"] = None
        is_whole, checked = changes.pop("defaults"), BuildSettings(**changes)
        return vars(checked) if is_whole else changes


@Parameter(name="*", group="With --method ong-chen")
@dataclass(frozen=True)
class OngChenOptions:
    mi: Annotated[Metric, Parameter(show_default=True)] = ExtractionSettings().metric
    """The mutual information metric."""
    no_stop_words: bool = False
    """Leave out citu's own stop words."""
    general: tuple[Path, ...] = ()
    """A file or folder of everyday texts, whose common phrases are dropped. May be repeated."""
    no_filters: bool = False
    """Keep everyday phrases, and the pieces of copied passages."""


def _read_lists(values: Sequence[str]) -> tuple[str, ...]:
    """Replace each value that names a file by that file's lines."""
    from citu.importers.readers import read_file  # slow to load

    lines = []
    for value in values:
        if os.path.isfile(value):  # noqa: PTH113 - Path's raises on a phrase too long for a file name
            for item in read_file(File("list.txt", Path(value).read_bytes(), ReadSettings(lines=True))):
                if isinstance(item, Problem):
                    raise UserError("files.bad_list", file=value, cause=item.cause)
                lines += [item.text] if isinstance(item, Document) else []
        elif value.lower().endswith((".txt", ".csv")):  # a mistyped file must not pass for a phrase
            raise UserError("files.no_list", file=value)
        else:
            lines.append(value)
    return tuple(line.strip() for line in lines if line.strip())
