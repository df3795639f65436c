"""What speaks for and against each shortlisted candidate. None of it names a particular word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial
from typing import NamedTuple

import numpy as np
import wordfreq

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.combined.candidates import Mentions, Shortlist
from extraction.corpus import Corpus
from extraction.loops.threads import together
from extraction.text.symbols import Spans
from extraction.words.institutions import within_names
from extraction.words.parts_of_speech import Role, Tag
from extraction.words.tagging import Words

QUOTES = '“”"「」『』《》〈〉‘’'
OPENING = 25
"""Characters at the start and the end of a text in which a byline stands."""


@dataclass(frozen=True)
class Survey:
    """All that is known of a corpus before its candidates are ranked."""

    corpus: Corpus
    words: Words
    mentions: Mentions
    shortlist: Shortlist
    new_word: Flags
    """Token → whether the papers' methods joined it from scraps."""
    whole: Ints
    """Mention → the Whole that it is."""
    mi: Floats
    """Candidate → its MI where Ong and Chen's method extracted it, else 0."""
    extracted: Flags
    """Mention → whether the updateable tree took it, as no longer phrase had taken its characters."""
    duplicated: Flags
    """Mention → whether it is one of Yang and Li's stable max-duplicated strings."""
    cuts_extracted: Flags
    """Token → whether one of the tree's phrases holds both it and the token before."""
    cuts_duplicated: Flags

    def tokens(self, mention: Ints) -> tuple[Ints, Ints]:
        """The first and the last token of each mention."""
        head = self.mentions.token[mention]
        return head, head + mention - self.mentions.first[head]

    def spans(self, mention: Ints) -> Spans:
        head, tail = self.tokens(mention)
        starts = self.words.tokens.start
        return Spans(starts[head], starts[tail + 1] - starts[head])

    def greatest(self, values: Floats) -> Floats:
        """Give each entry the greatest of its document's values."""
        greatest = np.zeros(len(self.corpus), values.dtype)
        np.maximum.at(greatest, self.document, values)
        return np.asarray(greatest[self.document])

    @cached_property
    def document(self) -> Ints:
        """Entry → its document."""
        return np.repeat(np.arange(len(self.corpus)), np.diff(self.shortlist.bounds))


def weigh(survey: Survey) -> dict[str, Floats]:
    """Name of a feature → its value for each entry of the shortlist."""
    parts = together(partial(part, survey) for part in (_of_place, _of_mentions, _of_words))
    return {name: part.pop(name).astype(np.float32, copy=False) for part in parts for name in list(part)}


def _of_place(survey: Survey) -> dict[str, np.ndarray]:
    """Where the candidate first stands in its document."""
    corpus, document, tag = survey.corpus, survey.document, survey.words.tag
    head, tail = survey.tokens(survey.shortlist.mention)
    spans = survey.spans(survey.shortlist.mention)
    length = survey.words.tokens.length
    scrap = ((length == 1) | ~survey.words.known) & (tag >= Tag.SUFFIX) & (tag < Tag.LATIN)
    begin, title_end = corpus.starts[document], corpus.title_ends[document]
    size = corpus.starts[document + 1] - begin
    return {
        "characters": spans.length,
        "tokens": tail - head + 1,
        "head_characters": length[head],
        "tail_characters": length[tail],
        "head_tag": tag[head],
        "tail_tag": tag[tail],
        "tag_before": tag[head - 1],
        "tag_after": tag[tail + 1],
        "second_tag": np.where(tail > head, tag[head + 1], 0),
        "last_but_one_tag": np.where(tail > head, tag[tail - 1], 0),
        "characters_before": length[head - 1] * (tag[head - 1] > Tag.FUNCTION),
        "characters_after": length[tail + 1] * (tag[tail + 1] > Tag.FUNCTION),
        "head_known": survey.words.known[head],
        "tail_known": survey.words.known[tail],
        "parts_scraps": (scrap[head - 1] & scrap[head]) | (scrap[tail] & scrap[tail + 1]),
        "new_word": survey.new_word[head] | survey.new_word[tail],
        "offset": spans.start - title_end,
        "relative_offset": (spans.start - begin) / size,
        "title_size": title_end - begin,
        "document_size": size,
        "shortlist_rank": np.arange(len(document)) - survey.shortlist.bounds[document],
    }


def _of_mentions(survey: Survey) -> dict[str, np.ndarray]:
    """How the candidate is used in its document, and in all the others."""
    corpus, words, mentions, shortlist = survey.corpus, survey.words, survey.mentions, survey.shortlist
    phrase = mentions.phrase[shortlist.mention]
    listed, row = np.unique(phrase, return_inverse=True)
    row_of = np.full(len(mentions.frequency), -1, np.int32)
    row_of[listed] = np.arange(len(listed))
    contexts = _contexts_of(survey)
    by_entry, by_row, repeated = _contexts(
        mentions,
        shortlist.entry,
        len(phrase),
        row_of,
        len(listed),
        words.bounds,
        *contexts[1:],
        len(contexts.names),
    )
    column = {name: number for number, name in enumerate([*contexts.names, "left_growth", "right_growth"])}
    here, overall = (
        by_entry.T.astype(np.float32, order="C"),
        by_row.T.astype(np.float32, order="C").take(row, axis=1),
    )
    count, frequency, documents = here[0], mentions.frequency[phrase], mentions.documents[phrase]
    head, tail = survey.tokens(shortlist.mention)
    several = tail > head
    prefix = mentions.phrase[shortlist.mention - several]
    second = head + several + (several & (words.tag[head + 1] == Tag.CONNECTOR) & (tail > head + 1))
    shorter = mentions.first[second] + tail - second
    suffix = mentions.phrase[np.where(shorter < mentions.first[second + 1], shorter, shortlist.mention)]
    title, free = column["in_title"], column["free"]
    features = {
        "count": count,
        "in_title": here[title],
        "count_outside": here[column["outside_extracted"]],
        "density": count / np.diff(words.bounds)[survey.document],
        "share_of_commonest": count / survey.greatest(count),
        "frequency": frequency,
        "documents": documents,
        "rarity": np.log((len(corpus) + 1) / documents),
        "burstiness": (frequency - count + 1.2) / documents,
        "sig": repeated[row] / frequency,
        "mi": survey.mi[phrase],
        "share_of_prefix": frequency / mentions.frequency[prefix],
        "share_of_suffix": frequency / mentions.frequency[suffix],
        "titles_elsewhere": (overall[title] - here[title] + 0.1) / documents,
        "free_elsewhere": overall[free] - here[free],
    }
    features |= _bonds(mentions, head, "before") | _bonds(mentions, tail + 1, "after")
    for name, number in list(column.items())[2:]:
        features[f"{name}_here"] = here[number] / count
        features[f"{name}_overall"] = overall[number] / frequency
    return features


def _bonds(mentions: Mentions, token: Ints, side: str) -> dict[str, Floats]:
    """Tell how firmly the tokens hold to those before them: the pair's share of each word's occurrences."""
    left, right = mentions.first[token - 1], mentions.first[token]
    is_pair = (right - left > 1) & (mentions.first[token + 1] > right)
    pair, first, second = (
        mentions.frequency[mentions.phrase[at * is_pair]] for at in (left + 1, left, right)
    )
    own, other = (second, first) if side == "before" else (first, second)
    return {
        f"own_bond_{side}": is_pair * pair / (own + 2),
        f"other_bond_{side}": is_pair * pair / (other + 2),
    }


class _Contexts(NamedTuple):
    """The surroundings in which mentions are counted, a bit each. All three arrays must have the bit."""

    names: list[str]
    before: Ints
    """Token → the bits for a mention that begins with it."""
    after: Ints
    """Token → the bits for a mention that ends just before it."""
    own: Ints
    """Mention → its bits."""


def _contexts_of(survey: Survey) -> _Contexts:
    corpus, words = survey.corpus, survey.words
    start, role, sizes = words.tokens.start, words.role[words.word], np.diff(words.bounds)
    title_end = np.repeat(corpus.title_ends.astype(np.int32), sizes)
    in_title, is_gap = start < title_end, words.tag <= Tag.PLACE_OR_TIME
    quote = np.isin(corpus.alphabet, list(map(ord, QUOTES)))[corpus.symbols[start]]
    follows_gap, previous = np.roll(is_gap, 1), np.roll(role, 1)
    opening = ~in_title & (start <= title_end + OPENING)
    closing = ~in_title & ~opening & (start >= np.repeat(corpus.starts[1:].astype(np.int32), sizes) - OPENING)
    name_behind, body_ahead = within_names(words)
    conditions: dict[str, tuple[Flags | bool, Flags | bool, Flags | bool]] = {
        "mentions": (True, True, True),
        "in_title": (in_title, True, True),
        "free_left": (follows_gap, True, True),
        "free_right": (True, is_gap, True),
        "free": (follows_gap, is_gap, True),
        "free_in_title": (follows_gap & in_title, is_gap, True),
        "quoted": (np.roll(quote, 1), quote, True),
        "opening": (opening, opening, True),
        "closing": (closing, True, True),
        "as_noun": ((previous == Role.BEFORE_NOUN) | (previous == Role.COUNTING), True, True),
        "as_verb": (previous == Role.BEFORE_VERB, True, True),
        "after_preposition": (previous == Role.PREPOSITION, True, True),
        "before_stop": (True, role == Role.STOP, True),
        "before_verb": (True, (role == Role.BEFORE_VERB) | (role == Role.PREPOSITION), True),
        "before_place": (True, role == Role.PLACE, True),
        "before_body": (True, body_ahead, True),
        "after_name": (np.roll(name_behind, 1), True, True),
        "inside_name": (np.roll(name_behind, 1), body_ahead, True),
        "duplicated": (True, True, survey.duplicated),
        "outside_duplicated": (~survey.cuts_duplicated, ~survey.cuts_duplicated, True),
        "extracted": (True, True, survey.extracted),
        "outside_extracted": (~survey.cuts_extracted, ~survey.cuts_extracted, True),
        "cut_left": (survey.cuts_extracted, True, True),
        "cut_right": (True, survey.cuts_extracted, True),
    }
    sides = zip(
        zip(*conditions.values(), strict=True), (len(start), len(start), len(survey.whole)), strict=True
    )
    return _Contexts(list(conditions), *(_bits(flags, size) for flags, size in sides))


def _bits(conditions: Sequence[Flags | bool], size: int) -> Ints:
    bits = np.full(size, sum(1 << bit for bit, flags in enumerate(conditions) if flags is True), np.int32)
    for bit, flags in enumerate(conditions):
        if flags is not True:
            bits |= flags * np.int32(1 << bit)
    return bits


def _of_words(survey: Survey) -> dict[str, np.ndarray]:
    """How its words, and the words beside it, behave in the corpus and in the language at large."""
    corpus, words = survey.corpus, survey.words
    word, tag = words.word, words.tag
    in_title = words.tokens.start < np.repeat(corpus.title_ends, np.diff(words.bounds))
    uses = np.bincount(word, minlength=len(words.vocabulary))

    def share(where: Flags, prior: float) -> Floats:
        return (np.bincount(word[where], minlength=len(uses)) + 2 * prior) / (uses + 2)

    content, role = tag > Tag.PLACE_OR_TIME, words.role[word]
    before, after = np.roll(role, 1), np.roll(role, -1)
    habits = {
        "general": general_frequency(words.vocabulary),
        "common": np.log((uses + 1) / (len(word) + 2000)),
        "titular": share(in_title, float(in_title.mean())) / (in_title.mean() + 1e-6),
        "opens": share(~np.roll(content, 1), 0.5),
        "closes": share(~np.roll(content, -1), 0.5),
        "follows_break": share(np.roll(tag == Tag.BREAK, 1), 0.2),
        "verbal": share((before == Role.BEFORE_VERB) | (after == Role.AFTER_VERB), 0.08),
        "nominal": share((before == Role.BEFORE_NOUN) | (after == Role.AFTER_NOUN), 0.1),
        "role": words.role,
    }
    habits = {habit: values.astype(np.float32) for habit, values in habits.items()}
    head, tail = survey.tokens(survey.shortlist.mention)
    places = {"head": word[head], "tail": word[tail], "before": word[head - 1], "after": word[tail + 1]}
    features = {
        f"{place}_{habit}": values[at] for habit, values in habits.items() for place, at in places.items()
    }
    inside = np.vstack([np.minimum(head + np.arange(4)[:, None], tail), tail])
    tags, inner_words = tag[inside], word[inside]
    numbers = {text: number for number, text in enumerate(words.vocabulary)}
    tag_of = np.zeros(len(uses) + 1, np.uint8)
    tag_of[word] = tag
    longer = np.flatnonzero(np.fromiter(map(len, words.vocabulary), np.int32, len(uses)) > 2)
    spellings = list(map(words.vocabulary.__getitem__, longer.tolist()))
    # A dictionary calls 筹集资金 a noun. Its halves, where they stand alone, tell better.
    for half, place, part in (("first", "head", slice(-2)), ("last", "tail", slice(-2, None))):
        halves = np.full(len(uses), -1) if half == "first" else np.arange(len(uses))
        halves[longer] = [numbers.get(text[part], -1) for text in spellings]
        halves = halves[places[place]]
        features[f"{half}_half_tag"] = tag_of[halves]
        features[f"{half}_half_verbal"] = np.append(habits["verbal"], -1)[halves]
    local = _counts_in_document(word, words.bounds, len(uses))
    return features | {
        "weakest_tag": tags.min(axis=0),
        "rarest_word": habits["general"][inner_words].min(axis=0),
        "most_verbal": habits["verbal"][inner_words].max(axis=0),
        "least_nominal": habits["nominal"][inner_words].min(axis=0),
        "shortest_word": words.tokens.length[inside].min(axis=0),
        "head_count": local[head],
        "tail_count": local[tail],
    }


def general_frequency(texts: list[str]) -> Floats:
    """The Zipf value in everyday language: 3 is once in a million words, 0 is unknown."""
    chinese, english = _frequencies("zh"), _frequencies("en")
    frequencies = [(english if text.isascii() else chinese).get(text, 1e-9) for text in texts]
    return np.asarray(np.log10(frequencies) + 9)


@cache
def _frequencies(language: str) -> dict[str, float]:
    return wordfreq.get_frequency_dict(language, "large" if language == "zh" else "small")


@compiled
def _counts_in_document(word: Ints, bounds: Ints, words: int) -> Ints:
    """Token → how often its document has that word."""
    counts, result = np.zeros(words, np.int32), np.empty(len(word), np.int32)
    for document in range(len(bounds) - 1):
        tokens = range(bounds[document], bounds[document + 1])
        for token in tokens:
            counts[word[token]] += 1
        for token in tokens:
            result[token] = counts[word[token]]
        for token in tokens:
            counts[word[token]] = 0
    return result


@compiled
def _contexts(
    mentions: Mentions, entry: Ints, entries: int, row_of: Ints, rows: int, bounds: Ints,
    bits_before: Ints, bits_after: Ints, own_bits: Ints, contexts: int,
) -> tuple[Ints, Ints, Ints]:  # fmt: skip
    """Count each entry and each shortlisted candidate in each context, and the latter's FREQ₂ of Yang and Li.

    Two more columns have the frequency of its commonest form with one more word, on the left and on the right.
    """
    first, token, phrases, frequency, _ = mentions
    here, overall = np.zeros((entries, contexts + 2), np.int32), np.zeros((rows, contexts + 2), np.int32)
    repeated, local = np.zeros(rows, np.int32), np.zeros(len(frequency), np.int32)
    for document in range(len(bounds) - 1):
        own = range(first[bounds[document]], first[bounds[document + 1]])
        for mention in own:
            local[phrases[mention]] += 1
        for mention in own:
            row = row_of[phrases[mention]]
            if row < 0:
                continue
            head = token[mention]
            after = head + mention - first[head] + 1
            bits = bits_before[head] & bits_after[after] & own_bits[mention]
            for column in range(contexts):
                overall[row, column] += bits >> column & 1
            if entry[mention] >= 0:
                for column in range(contexts):
                    here[entry[mention], column] += bits >> column & 1
            repeated[row] += local[phrases[mention]] > 1
            leftward = first[head - 1] + after - head if head else first[0]
            for side, longer, limit in ((0, leftward, first[head]), (1, mention + 1, first[head + 1])):
                column = contexts + side
                if longer < limit:  # the same run with one more word
                    overall[row, column] = max(overall[row, column], frequency[phrases[longer]])
                    if entry[mention] >= 0:
                        here[entry[mention], column] = max(
                            here[entry[mention], column], local[phrases[longer]]
                        )
        for mention in own:
            local[phrases[mention]] = 0
    return here, overall, repeated
