"""A project's sources as the user gave them: list them, read them again, remove them and erase them."""

from citu.sources.listing import Change, Source
from citu.sources.managing import Sources
from citu.sources.removing import keep_out

__all__ = ["Change", "Source", "Sources", "keep_out"]
