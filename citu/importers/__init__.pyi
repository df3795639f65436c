from .adding import add, add_again, add_upload, read
from .files.content import Content
from .files.file import File, ReadSettings
from .report import AddReport
from .storing.forgetting import disown, forget

__all__ = [
    "AddReport",
    "Content",
    "File",
    "ReadSettings",
    "add",
    "add_again",
    "add_upload",
    "disown",
    "forget",
    "read",
]
