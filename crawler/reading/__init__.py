"""Read a fetched page: its article, its links, or the reason why it has no article. Nothing here fetches."""
