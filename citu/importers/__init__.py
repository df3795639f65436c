"""Read files and folders into a project, or just read them."""

from citu.importers.adding import AddReport, add, add_upload, read
from citu.importers.files.file import File, ReadSettings

__all__ = ["AddReport", "File", "ReadSettings", "add", "add_upload", "read"]
