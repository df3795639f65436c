"""The one read model: only this package knows a build's tables. Start at `Atlas`."""

from citu.atlas.atlas import Atlas, HasAtlas

__all__ = ["Atlas", "HasAtlas"]
