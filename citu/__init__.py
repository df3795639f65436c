"""citu (词图) turns Chinese web sites and files into a map of their topics."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(
    __name__, __file__
)  # each loads when it is first used
