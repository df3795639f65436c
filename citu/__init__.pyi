from .home import Home
from .importers import ReadSettings
from .model.errors import MapLostError, UserError
from .model.selection import Selection
from .model.settings import BuildSettings
from .project import CrawlSettings, Project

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
