"""Find key phrases without a vocabulary, and make document vectors.

    corpus = Corpus(texts)              # extraction.corpus
    found = extract(corpus)             # extraction.methods
    features = describe(corpus, found)  # extraction.vectors

`extraction.analysis.analyse(texts, settings)` does all three for a corpus of any size, without reprints.
No module of ours is imported here, so that `extraction.folding` loads without numba.
"""

import os
import sys

if sys.platform == "win32":  # where msvc-runtime puts the C++ libraries that our dependencies need
    os.add_dll_directory(sys.prefix)
