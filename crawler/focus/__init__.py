"""Choose the pages that a focused crawl fetches first."""
