"""Make a map of a project's documents. Importing this loads numba."""

from citu.build.pipeline import build

__all__ = ["build"]
