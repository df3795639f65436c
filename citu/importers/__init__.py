"""Read files and folders into a project, or just read them."""

from citu.importers.adding import AddReport, add, read

__all__ = ["AddReport", "add", "read"]
