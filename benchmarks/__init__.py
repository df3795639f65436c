"""Measurements of quality and speed. `make bench` runs them; docs/measurements.md holds the figures."""

import extraction  # noqa: F401 - on Windows, numba finds its C++ libraries only after this
