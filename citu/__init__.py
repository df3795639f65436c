"""citu (词图) turns Chinese web sites and files into a map of their topics."""

from citu.home import Home
from citu.importers import ReadSettings
from citu.model.errors import MapLostError, UserError
from citu.model.selection import Selection
from citu.model.settings import BuildSettings
from citu.project import Project
from crawler import CrawlSettings

__all__ = [
    "BuildSettings",
    "CrawlSettings",
    "Home",
    "MapLostError",
    "Project",
    "ReadSettings",
    "Selection",
    "UserError",
]
