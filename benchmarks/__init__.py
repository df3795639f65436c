"""Measurements of quality and speed. `make bench` runs them; docs/measurements.md holds the figures."""
