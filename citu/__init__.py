"""citu (词图) turns Chinese web sites and files into a map of their topics."""

from citu.errors import UserError
from citu.project import Project
from citu.selection import Selection
from citu.settings import BuildSettings
from crawler import CrawlSettings

__all__ = ["BuildSettings", "CrawlSettings", "Project", "Selection", "UserError"]
