"""Find the names that are written with a dot, such as 艾尔文·柯塔斯, which a dictionary cuts apart."""

from itertools import pairwise

import numpy as np

from extraction.corpus import Corpus
from extraction.text.characters import Kind, kind_of
from extraction.text.symbols import Spans
from extraction.text.word_lists import word_list
from extraction.words.parts_of_speech import Role, Tag
from extraction.words.tagging import Words

DOTS = "·・•‧∙"
LONGEST_PART = 8


def find_dotted_names(corpus: Corpus, words: Words) -> Spans:
    """Give their places, in the order of the text. A dot between other words is punctuation."""
    sounds = frozenset("".join(word_list("transliteration")))
    dots = corpus.places_of(DOTS).tolist()
    initials = {dot for pair in pairwise(dots) if _is_initial(corpus, *pair) for dot in pair}
    names: list[list[int]] = []
    for dot in dots:
        before, after = (
            _part_length(corpus, words, sounds, dot, step) or int(dot in initials) for step in (-1, 1)
        )
        if before and after:
            if names and names[-1][1] >= dot - before:
                names[-1][1] = dot + after + 1
            else:
                names.append([dot - before, dot + after + 1])
    names = [name for name in names if _sounds_foreign(corpus.simplified[slice(*name)], sounds)]
    start, end = np.array(names, np.int32).reshape(-1, 2).T
    return Spans(start.copy(), end - start)


def _is_initial(corpus: Corpus, dot: int, following: int) -> bool:
    return following == dot + 2 and kind_of(corpus.simplified[dot + 1]) == Kind.LETTER


def _sounds_foreign(name: str, sounds: frozenset[str]) -> bool:
    letters = [character for character in name if character not in DOTS]
    return len(letters) > 2 and sum(map(sounds.__contains__, letters)) >= 0.6 * len(letters)


def _part_length(corpus: Corpus, words: Words, sounds: frozenset[str], dot: int, step: int) -> int:
    """Count the characters of the name on one side of the dot, reading outwards a word at a time."""
    length = 0
    while 0 <= (position := dot + step * (length + 1)) < len(corpus.symbols):
        token = words.token_at.item(position)  # NumPy's own scalars compare slowly with an enum
        word, tag = words.vocabulary[words.word[token]][::step], words.tag.item(token)
        if kind_of(corpus.simplified[position]) != Kind.HAN or length + len(word) > LONGEST_PART:
            break
        sounded = max((end for end, character in enumerate(word, 1) if character in sounds), default=0)
        is_name = Tag.PLACE_NAME <= tag <= Tag.UNKNOWN
        if not words.known[token] and sounded < len(word):  # a guess may have swallowed the next word
            return length + (sounded if not length or word[0] in sounds else 0)
        if length and not (sounds.issuperset(word) and _may_go_on(words, token, is_name, step)):
            break
        if not length and not is_name and len(word) > 1 and not sounded:
            break
        length += len(word)
    return length


def _may_go_on(words: Words, token: int, is_name: bool, step: int) -> bool:
    """Tell whether a word of a name's sounds belongs to it. 马上 and 比 do not, nor a country before it."""
    tag, role = int(words.tag[token]), int(words.role[words.word[token]])
    if words.tokens.length[token] == 1:
        return tag > Tag.LIGHT and role > Role.PREPOSITION
    return not words.known[token] or (is_name and (step > 0 or tag != Tag.PLACE_NAME))
