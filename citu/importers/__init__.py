"""Read files and folders into a project, or just read them."""

from citu.importers.adding import add, add_upload, read
from citu.importers.files.file import File, ReadSettings
from citu.importers.report import AddReport

__all__ = ["AddReport", "File", "ReadSettings", "add", "add_upload", "read"]
