"""Yang and Li (2002): keywords are the strings that single documents repeat."""

import numpy as np

from extraction.arrays import Flags
from extraction.corpus import Corpus, Spans
from extraction.duplicated_strings import find_duplicated
from extraction.findings import Findings
from extraction.hash_table import keys_of, number_keys


def stable_strings(corpus: Corpus, word_starts: Flags) -> Findings:
    """Sections 2.2 to 2.4. A string is mentioned only in the documents in which it is stable."""
    return _numbered(corpus, find_duplicated(corpus, word_starts, only_stable=True))


def _numbered(corpus: Corpus, mentions: Spans) -> Findings:
    mentioned, firsts = number_keys(keys_of(corpus.symbols, mentions.start, mentions.length))
    return Findings(mentions[firsts], mentions.start, mentioned, np.full(len(firsts), np.nan, np.float32))
