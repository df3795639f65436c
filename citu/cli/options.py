"""Options that several commands share."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from citu.errors import UserError
from citu.settings import BuildSettings
from crawler import CrawlSettings

Folder = Annotated[Path, Parameter(name=["--project", "-p"], help="The project's folder.", show_default=True)]
NoOpen = Annotated[bool, Parameter(help="Stop after the build.")]
BuildOptions = Annotated[BuildSettings | None, Parameter(name="*", group="Building")]


@Parameter(name="*", group="Crawling")
@dataclass(frozen=True)
class CrawlOptions:
    max_pages: Annotated[int, Parameter(show_default=True)] = CrawlSettings().max_pages
    """The most pages to fetch in this run."""
    depth: int | None = None
    """The most links to follow from a seed. By default, any number."""
    delay: float | None = None
    """Seconds between requests to a site. By default about one, and none on this computer."""

    def settings(self) -> CrawlSettings:
        try:
            return CrawlSettings(**vars(self))
        except ValueError as error:
            raise UserError(str(error)) from None
