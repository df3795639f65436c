"""Questions about the documents on a map: search, facets, the timeline, comparisons and news."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(
    __name__, __file__
)  # each loads when it is first used
