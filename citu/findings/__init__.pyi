from . import bursts, comparison, facets, mentions, news, search, summaries, tables, themes, timeline, viewing

__all__ = [
    "bursts",
    "comparison",
    "facets",
    "mentions",
    "news",
    "search",
    "summaries",
    "tables",
    "themes",
    "timeline",
    "viewing",
]
