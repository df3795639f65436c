"""Read files and folders into a project, or just read them."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(
    __name__, __file__
)  # each loads when it is first used
