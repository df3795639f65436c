"""The one read model: only this package knows a build's tables. Start at `Atlas`."""

from citu.atlas.atlas import Atlas, HasAtlas
from citu.atlas.tables import sharing_connections

__all__ = ["Atlas", "HasAtlas", "sharing_connections"]
