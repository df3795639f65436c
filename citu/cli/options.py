"""Options that several commands share. What each does is said in catalogue/help.toml."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from citu import crawling
from citu.cli.paths import TypedPath, typed_path
from citu.importers.files.file import File, ReadSettings
from citu.importers.files.problems import Problem
from citu.model.dates import DateOrder
from citu.model.document import Document
from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.model.settings import BuildSettings, UnitChoice
from crawler import CrawlSettings
from crawler.settings import Strategy
from extraction.settings import ExtractionSettings, Method, Metric

Folder = Annotated[TypedPath, Parameter(name=["--project", "-p"], show_default=True)]
AsJson = Annotated[bool, Parameter(name="--json")]


@Parameter(name="*", group="crawling")
@dataclass(frozen=True)
class CrawlOptions:
    max_pages: Annotated[int, Parameter(show_default=True)] = CrawlSettings().max_pages
    depth: int | None = None
    delay: float | None = None
    whole_site: Annotated[bool | None, Parameter(negative="--no-whole-site")] = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    since: str | None = None
    max_minutes: float | None = None
    strategy: Strategy | None = None
    keywords: Annotated[tuple[str, ...], Parameter(consume_multiple=True)] = ()
    leave_sites: bool = False
    crossover: Annotated[float, Parameter(show_default=True)] = CrawlSettings().crossover
    mutation: Annotated[float, Parameter(show_default=True)] = CrawlSettings().mutation
    render: Annotated[bool, Parameter(negative="--no-render")] = True

    def settings(self) -> CrawlSettings:
        return crawling.crawl_settings(vars(self))


@Parameter(name="*", group="reading")
@dataclass(frozen=True)
class ReadOptions:
    text_column: tuple[str, ...] = ()
    title_column: str | None = None
    date_column: str | None = None
    lines: Annotated[bool | None, Parameter(negative="--no-lines")] = None
    date_order: DateOrder | None = None
    member: str | None = None

    def settings(self) -> ReadSettings:
        return ReadSettings(**vars(self))


@Parameter(name="*", group="filters")
@dataclass(frozen=True)
class FilterOptions:
    source: tuple[str, ...] = ()
    since: str | None = None
    until: str | None = None
    column: tuple[str, ...] = ()
    region: int | None = None
    theme: tuple[str, ...] = ()
    unthemed: bool = False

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
    keep: tuple[str, ...] | None = None
    stop_words: tuple[str, ...] | None = None

    def given(self) -> dict[str, Any]:
        """Give the options that the user gave, with each file replaced by its lines."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        return given | {name: _read_lists(given[name]) for name in ("keep", "stop_words") if name in given}


@Parameter(name="*", group="building")
@dataclass(frozen=True)
class BuildOptions(PhraseOptions):
    regions: int | None = None
    unit: UnitChoice | None = None
    seed: int | None = None
    embeddings: str | None = None
    defaults: bool = False
    fresh: bool = False

    def changes(self) -> dict[str, Any]:
        """Give the changes to the project's settings, or refuse a mistake in them."""
        changes = self.given()
        if changes.get("embeddings", "").lower() == "none":
            changes["embeddings"] = None
        is_whole, checked = changes.pop("defaults"), BuildSettings(**changes)
        return vars(checked) if is_whole else changes


@Parameter(name="*", group="ong-chen")
@dataclass(frozen=True)
class OngChenOptions:
    mi: Annotated[Metric, Parameter(show_default=True)] = ExtractionSettings().metric
    no_stop_words: bool = False
    general: tuple[Path, ...] = ()
    no_filters: bool = False


def typed_query(command: str, *words: str) -> str:
    """Join a query's words, which may begin with one hyphen. One with two is a mistyped option."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            cause = Message("terminal.unknown_option", given=word)
            raise UserError("terminal.usage", cause=cause, command=f"citu {command}")
    return " ".join(words).strip()


def _read_lists(values: Sequence[str]) -> tuple[str, ...]:
    """Replace each value that names a file by that file's lines."""
    from citu.importers.readers import read_file  # slow to load

    lines = []
    for value in values:
        if os.path.isfile(file := typed_path(value)):  # noqa: PTH113 - Path's raises on a phrase too long for a file name
            for item in read_file(File("list.txt", file.read_bytes(), ReadSettings(lines=True))):
                if isinstance(item, Problem):
                    raise UserError("files.bad_list", file=value, cause=item.cause)
                lines += [item.text] if isinstance(item, Document) else []
        elif value.lower().endswith((".txt", ".csv")):  # a mistyped file must not pass for a phrase
            raise UserError("files.no_list", file=value)
        else:
            lines.append(value)
    return tuple(line.strip() for line in lines if line.strip())
