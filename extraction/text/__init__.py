"""Read texts as symbols, and find what a `Corpus` knows of them: boilerplate, word starts, sorted suffixes."""
