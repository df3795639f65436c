"""citu (词图) turns Chinese web sites and files into a map of their topics."""

from citu.model.errors import MapLostError, UserError
from citu.model.selection import Selection
from citu.model.settings import BuildSettings
from citu.project import Project
from crawler import CrawlSettings

__all__ = ["BuildSettings", "CrawlSettings", "MapLostError", "Project", "Selection", "UserError"]
