"""Turn the pages that were read into documents, and judge error pages and changes."""
