"""Part Korean nouns from the particles that are written onto them."""

from collections import defaultdict
from collections.abc import Sequence

from extraction.text.word_lists import word_list

_AFTER_NOUNS = frozenset(("을", "를", "이", "가", "에", "와", "과", "에서"))
"""는, 도, 만 and 의 also stack on other particles, so they prove no noun."""


def stem_lengths(words: Sequence[str]) -> list[int]:
    """Word → the length of the noun that it starts with; 0 if it has none.

    국가 (state) only seems to end in the particle 가. The corpus tells: it also has 국가의 and 국가는.
    """
    particles = set(word_list("korean_particles"))
    endings = word_list("korean_endings")
    taken: dict[str, set[str]] = defaultdict(set)
    cuts = [
        [cut for cut in range(max(len(word) - 6, 0), len(word)) if word[cut:] in particles] for word in words
    ]
    for word, possible in zip(words, cuts, strict=True):
        for cut in possible:
            taken[word[:cut]].add(word[cut:])

    def stem_length(word: str, possible: list[int]) -> int:
        if 0 not in possible and taken[word] & _AFTER_NOUNS:
            return len(word)
        if possible:
            cut = max(possible, key=lambda cut: len(taken[word[:cut]]) * (cut > 1))
            # A verb before a noun ends in 는, 은 or 을 too, but takes no other particle.
            verb = taken[word[:cut]] <= ({"는", "은", "을"} if cut < 2 else {"는"}) and (
                cut < 3 or word[:cut].endswith(endings)
            )
            return 0 if verb else cut
        return 0 if word.endswith(endings) else len(word)

    return list(map(stem_length, words, cuts))
