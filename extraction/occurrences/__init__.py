"""Find where strings stand in a corpus, and count them by document."""
