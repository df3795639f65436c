"""Find the verdicts that a short text denies, so that 不好吃 does not count as 好吃."""

import re

import numpy as np

from extraction.arrays import Ints
from extraction.corpus import Corpus
from extraction.text.word_lists import word_list
from extraction.words.tagging import Words

_DENYING = re.compile("[并也都就还很真太]?(?:不(?:是|太|大|算|够|很|怎么)?|没有?|算不上|谈不上)")
_BETWEEN = frozenset(("很", "太", "特别", "非常", "那么", "多", "怎么", "以前", "之前"))
"""What may stand between the two, as in 不是很新鲜 and 没有以前好吃."""


def denied_verdicts(corpus: Corpus, words: Words) -> Ints:
    """List their tokens. A longer text is about more than its verdicts."""
    verdicts = frozenset(word_list("verdicts"))
    is_verdict = np.array([word in verdicts and len(word) > 1 for word in words.vocabulary], bool)
    tokens = np.flatnonzero(np.repeat(corpus.is_message, np.diff(words.bounds)))
    tokens = tokens[is_verdict[words.word[tokens]]]
    # Each text ends in a separator, which denies nothing.
    last, earlier = (
        [words.vocabulary[word] for word in words.word[tokens - back].tolist()] for back in (1, 2)
    )
    return np.asarray(tokens[np.fromiter(map(_do_deny, earlier, last), bool, len(tokens))])


def _do_deny(earlier: str, last: str) -> bool:
    return bool(_DENYING.fullmatch(earlier if last in _BETWEEN else last))
