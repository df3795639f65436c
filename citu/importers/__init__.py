"""Read files and folders into a project."""

from citu.importers.adding import AddReport, add

__all__ = ["AddReport", "add"]
