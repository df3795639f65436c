"""A project on disk: the database of all that cannot be recomputed, and the builds beside it."""
