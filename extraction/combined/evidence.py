"""What speaks for and against each shortlisted candidate. None of it names a particular word."""

from dataclasses import dataclass
from functools import cache, cached_property, partial

import numpy as np
import wordfreq

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.combined.candidates import Mentions, Shortlist
from extraction.corpus import Corpus
from extraction.loops.threads import together
from extraction.text.symbols import Spans
from extraction.words.parts_of_speech import Tag
from extraction.words.tagging import Words

QUOTES = '“”"「」『』《》〈〉‘’'
OPENING = 25
"""Characters at the start and the end of a text in which a byline stands."""
CONTEXT = (
    "mentions", "in_title", "free_left", "free_right", "free", "quoted", "duplicated", "at_margin",
    "free_in_title", "left_growth", "right_growth",
)  # fmt: skip
"""What is counted of a candidate's mentions. The last two are maxima, the others sums."""


@dataclass(frozen=True)
class Survey:
    """All that is known of a corpus before its candidates are ranked."""

    corpus: Corpus
    words: Words
    mentions: Mentions
    shortlist: Shortlist
    new_word: Flags
    """Token → whether the papers' methods joined it from scraps."""
    kept: Flags
    """Token → whether it is a phrase that the user wants kept."""
    mi: Floats
    """Candidate → its MI where Ong and Chen's method extracted it, else 0."""
    duplicated: Flags
    """Mention → whether it is one of Yang and Li's stable max-duplicated strings."""

    def tokens(self, mention: Ints) -> tuple[Ints, Ints]:
        """The first and the last token of each mention."""
        head = self.mentions.token[mention]
        return head, head + mention - self.mentions.first[head]

    def spans(self, mention: Ints) -> Spans:
        head, tail = self.tokens(mention)
        starts = self.words.tokens.start
        return Spans(starts[head], starts[tail + 1] - starts[head])

    @cached_property
    def document(self) -> Ints:
        """Entry → its document."""
        return np.repeat(np.arange(len(self.corpus)), np.diff(self.shortlist.bounds))


def weigh(survey: Survey) -> dict[str, Floats]:
    """Name of a feature → its value for each entry of the shortlist."""
    parts = together(partial(part, survey) for part in (_of_place, _of_mentions, _of_words))
    return {name: part.pop(name).astype(np.float32) for part in parts for name in list(part)}


def _of_place(survey: Survey) -> dict[str, np.ndarray]:
    """Where the candidate first stands in its document."""
    corpus, document, tag = survey.corpus, survey.document, survey.words.tag
    head, tail = survey.tokens(survey.shortlist.mention)
    spans = survey.spans(survey.shortlist.mention)
    begin, title_end = corpus.starts[document], corpus.title_ends[document]
    size = corpus.starts[document + 1] - begin
    return {
        "characters": spans.length,
        "tokens": tail - head + 1,
        "head_characters": survey.words.tokens.length[head],
        "tail_characters": survey.words.tokens.length[tail],
        "head_tag": tag[head],
        "tail_tag": tag[tail],
        "tag_before": tag[head - 1],
        "tag_after": tag[tail + 1],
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
    quote = np.isin(corpus.alphabet, list(map(ord, QUOTES)))[corpus.symbols[words.tokens.start]]
    here, overall, repeated = _contexts(
        mentions, shortlist.entry, len(phrase), row_of, len(listed), words.bounds, corpus.title_ends,
        words.tokens.start, words.tag, quote, survey.duplicated,
    )  # fmt: skip
    count, frequency, documents = here[:, 0], mentions.frequency[phrase], mentions.documents[phrase]
    head, tail = survey.tokens(shortlist.mention)
    several = tail > head
    prefix = mentions.phrase[shortlist.mention - several]
    second = head + several + (several & (words.tag[head + 1] == Tag.CONNECTOR) & (tail > head + 1))
    suffix = mentions.phrase[np.minimum(mentions.first[second] + tail - second, len(mentions.phrase) - 1)]
    features = {
        "count": count,
        "in_title": here[:, 1],
        "density": count / np.diff(words.bounds)[survey.document],
        "frequency": frequency,
        "documents": documents,
        "rarity": np.log((len(corpus) + 1) / documents),
        "burstiness": (frequency - count + 1.2) / documents,
        "sig": repeated[row] / frequency,
        "mi": survey.mi[phrase],
        "share_of_prefix": frequency / mentions.frequency[prefix],
        "share_of_suffix": frequency / mentions.frequency[suffix],
        "titles_elsewhere": (overall[row, 1] - here[:, 1] + 0.1) / documents,
        "free_elsewhere": overall[row, 4] - here[:, 4],
    }
    for column, name in enumerate(CONTEXT[2:], 2):
        features[f"{name}_here"] = here[:, column] / count
        features[f"{name}_overall"] = overall[row, column] / frequency
    return features


def _of_words(survey: Survey) -> dict[str, np.ndarray]:
    """How its words, and the words beside it, behave in the corpus and in the language at large."""
    corpus, words = survey.corpus, survey.words
    word, tag = words.word, words.tag
    in_title = words.tokens.start < np.repeat(corpus.title_ends, np.diff(words.bounds))
    uses = np.bincount(word)

    def share(where: Flags, prior: float) -> Floats:
        return (np.bincount(word[where], minlength=len(uses)) + 2 * prior) / (uses + 2)

    content = tag > Tag.PLACE_OR_TIME
    habits = {
        "general": general_frequency(words.vocabulary),
        "common": np.log((uses + 1) / (len(word) + 2000)),
        "titular": share(in_title, float(in_title.mean())) / (in_title.mean() + 1e-6),
        "opens": share(~np.roll(content, 1), 0.5),
        "closes": share(~np.roll(content, -1), 0.5),
        "follows_break": share(np.roll(tag == Tag.BREAK, 1), 0.2),
    }
    head, tail = survey.tokens(survey.shortlist.mention)
    places = {"head": word[head], "tail": word[tail], "before": word[head - 1], "after": word[tail + 1]}
    features = {
        f"{place}_{habit}": values[at] for habit, values in habits.items() for place, at in places.items()
    }
    inside = np.minimum(head[:, None] + np.arange(3), tail[:, None])
    local = _counts_in_document(word, words.bounds, len(uses))
    return features | {
        "weakest_tag": np.minimum(tag[inside].min(axis=1), tag[tail]),
        "rarest_word": np.minimum(habits["general"][word[inside]].min(axis=1), features["tail_general"]),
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
    mentions: Mentions, entry: Ints, entries: int, row_of: Ints, rows: int, bounds: Ints, title_ends: Ints,
    starts: Ints, tags: Ints, quote: Flags, duplicated: Flags,
) -> tuple[Ints, Ints, Ints]:  # fmt: skip
    """CONTEXT for each entry and for each shortlisted candidate, and the latter's FREQ₂ of Yang and Li."""
    first, token, phrases, frequency, _ = mentions
    here, overall = np.zeros((entries, len(CONTEXT)), np.int32), np.zeros((rows, len(CONTEXT)), np.int32)
    repeated, local = np.zeros(rows, np.int32), np.zeros(len(frequency), np.int32)
    for document in range(len(bounds) - 1):
        own = range(first[bounds[document]], first[bounds[document + 1]])
        title_end, end = title_ends[document], starts[bounds[document + 1] - 1]
        for mention in own:
            local[phrases[mention]] += 1
        for mention in own:
            row = row_of[phrases[mention]]
            if row < 0:
                continue
            head = token[mention]
            after = head + mention - first[head] + 1
            left, right = tags[head - 1] <= Tag.PLACE_OR_TIME, tags[after] <= Tag.PLACE_OR_TIME
            title = starts[head] < title_end
            margin = not title and (starts[after] <= title_end + OPENING or starts[head] >= end - OPENING)
            quoted = quote[head - 1] and quote[after]
            sums = (
                True,
                title,
                left,
                right,
                left and right,
                quoted,
                duplicated[mention],
                margin,
                title and left and right,
            )
            for column, value in enumerate(sums):
                overall[row, column] += value
                if entry[mention] >= 0:
                    here[entry[mention], column] += value
            repeated[row] += local[phrases[mention]] > 1
            leftward = first[head - 1] + after - head if head else first[0]
            for column, longer, limit in ((9, leftward, first[head]), (10, mention + 1, first[head + 1])):
                if longer < limit:  # the same run with one more word
                    overall[row, column] = max(overall[row, column], frequency[phrases[longer]])
                    if entry[mention] >= 0:
                        here[entry[mention], column] = max(
                            here[entry[mention], column], local[phrases[longer]]
                        )
        for mention in own:
            local[phrases[mention]] = 0
    return here, overall, repeated
