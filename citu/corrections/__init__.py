"""The user's corrections: a list of edits, replayed on a copy of each build. docs/corrections.md has more."""

from citu.corrections.editing import Corrections
from citu.corrections.listing import Correction

__all__ = ["Correction", "Corrections"]
