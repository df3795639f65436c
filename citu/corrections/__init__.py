"""The user's corrections: a list of edits, replayed on a copy of each build. docs/corrections.md has more."""

from citu.corrections.editing import Correction, Corrections

__all__ = ["Correction", "Corrections"]
