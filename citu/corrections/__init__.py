"""The user's corrections: a list of edits, replayed on a copy of each build. Each kind is one class."""
