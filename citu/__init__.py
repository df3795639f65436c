"""citu (词图) turns Chinese web sites and files into a map of their topics."""

from citu.model.errors import UserError
from citu.model.settings import BuildSettings
from citu.project import Project
from citu.selection import Selection
from crawler import CrawlSettings

__all__ = ["BuildSettings", "CrawlSettings", "Project", "Selection", "UserError"]
