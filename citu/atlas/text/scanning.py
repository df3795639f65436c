"""Find many phrases in one reading of the texts, exactly as a search for each would."""

import re
from collections.abc import Iterable, Sequence
from operator import itemgetter

from ahocorasick_rs import AhoCorasick

from citu.atlas.text.batches import folded
from citu.model.query import QUOTES, Term, bridged, word_class

_QUOTE = re.compile(f"[{QUOTES}]")


def holders(texts: Iterable[str], terms: Sequence[Term]) -> list[list[int]]:
    """Give for each term the indices of the texts that hold it. A text has its title as the first line."""
    found: list[list[int]] = [[] for _ in terms]
    # A term of Chinese alone is found by its characters. Of any other, the longest piece only says where to look.
    is_plain = [not any(token == " " or word_class(token) for token in term.tokens) for term in terms]
    matcher = AhoCorasick([max("".join(term.tokens).split(), key=len, default="\0") for term in terms])
    for index, text in enumerate(folded(map(bridged, texts))):
        matches = matcher.find_matches_as_indexes(_QUOTE.sub("", text), overlapping=True)
        for term in set(map(itemgetter(0), matches)):
            if is_plain[term] or terms[term].matches(*text.split("\n", 1)):
                found[term].append(index)
    return found
