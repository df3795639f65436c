"""Plain values that every other part shares: documents, selections, settings and messages."""
