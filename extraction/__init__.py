"""Find key phrases without a vocabulary, and make document vectors.

    corpus = Corpus(texts)              # extraction.corpus
    found = extract(corpus)             # extraction.methods
    features = describe(corpus, found)  # extraction.vectors

`extraction.analysis.analyse(texts, settings)` does all three for a corpus of any size, without reprints.
Nothing is imported here, so that `extraction.folding` loads without numba.
"""
