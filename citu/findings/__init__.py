"""Questions about the documents on a map: search, facets, the timeline, comparisons and news."""
