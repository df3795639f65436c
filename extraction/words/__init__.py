"""Cut a corpus into words, and tag them."""
