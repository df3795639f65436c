"""Read files and folders into a project, or just read them."""

from citu.importers.adding import add, add_again, add_upload, read
from citu.importers.files.file import File, ReadSettings
from citu.importers.report import AddReport
from citu.importers.storing.forgetting import disown, forget

__all__ = ["AddReport", "File", "ReadSettings", "add", "add_again", "add_upload", "disown", "forget", "read"]
