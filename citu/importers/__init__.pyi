from .adding import add, add_again, add_upload, read
from .files.file import File, ReadSettings
from .report import AddReport
from .storing.forgetting import disown, forget

__all__ = ["AddReport", "File", "ReadSettings", "add", "add_again", "add_upload", "disown", "forget", "read"]
