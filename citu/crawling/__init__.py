"""Crawl into a project: start the crawler's process, keep its frontier, and count what came of it."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(
    __name__, __file__
)  # each loads when it is first used
