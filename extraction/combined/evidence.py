"""What speaks for and against each shortlisted candidate. None of it names a particular word."""

from functools import partial
from typing import Any

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.combined.batches import Batch
from extraction.combined.candidates import Mentions
from extraction.combined.contexts import Contexts
from extraction.combined.habits import Habits, learn_habits
from extraction.combined.survey import Survey
from extraction.loops.threads import together
from extraction.words.parts_of_speech import Tag

Evidence = dict[str, Floats]
"""The name of a feature → its value for each entry."""


class Scales:
    """They hold what only the whole corpus can tell, and weigh one batch at a time against it."""

    def __init__(self, survey: Survey) -> None:
        learnt: list[Any] = together(
            [partial(learn_habits, survey.corpus, survey.words), partial(Contexts, survey)]
        )
        self._habits, self._contexts = learnt

    def weigh(self, batch: Batch) -> Evidence:
        features = _of_place(batch) | _of_mentions(batch, self._contexts) | _of_words(batch, self._habits)
        return {name: values.astype(np.float32, copy=False) for name, values in features.items()}


def weigh(survey: Survey) -> Evidence:
    """Weigh the whole shortlist at once, to learn from it."""
    return Scales(survey).weigh(Batch(survey, 0, len(survey.corpus)))


def _of_place(batch: Batch) -> dict[str, np.ndarray]:
    """Tell where the candidate first stands in its document."""
    survey, head, tail, spans = batch.survey, batch.head, batch.tail, batch.spans
    tag, known, length = survey.words.tag, survey.words.known, survey.words.tokens.length
    begin, title_end = survey.corpus.starts[batch.document], survey.corpus.title_ends[batch.document]
    size = survey.corpus.starts[batch.document + 1] - begin

    def is_scrap(token: Ints) -> Flags:
        own = tag[token]
        return np.asarray(((length[token] == 1) | ~known[token]) & (own >= Tag.SUFFIX) & (own < Tag.LATIN))

    return {
        "characters": spans.length,
        "tokens": tail - head + 1,
        "head_characters": length[head],
        "tail_characters": length[tail],
        "head_tag": tag[head],
        "tail_tag": tag[tail],
        "tag_before": tag[head - 1],
        "tag_after": tag[tail + 1],
        "second_tag": (tail > head) * tag[head + 1],
        "last_but_one_tag": (tail > head) * tag[tail - 1],
        "characters_before": length[head - 1] * (tag[head - 1] > Tag.FUNCTION),
        "characters_after": length[tail + 1] * (tag[tail + 1] > Tag.FUNCTION),
        "head_known": known[head],
        "tail_known": known[tail],
        "parts_scraps": (is_scrap(head - 1) & is_scrap(head)) | (is_scrap(tail) & is_scrap(tail + 1)),
        "new_word": survey.new_word[head] | survey.new_word[tail],
        "offset": spans.start - title_end,
        "relative_offset": (spans.start - begin) / size,
        "title_size": title_end - begin,
        "document_size": size,
        "shortlist_rank": np.arange(len(head)) - batch.each(batch.bounds[:-1]),
    }


def _of_mentions(batch: Batch, contexts: Contexts) -> dict[str, np.ndarray]:
    """Tell how the candidate is used in its document, and in all the others."""
    survey, head, tail, phrase = batch.survey, batch.head, batch.tail, batch.phrase
    words, mentions = survey.words, survey.mentions
    here, overall = contexts.here(batch), contexts.overall(batch)
    count, frequency, documents = here["mentions"], overall["mentions"], mentions.documents[phrase]
    several = tail > head
    prefix = mentions.phrase[batch.mention - several]
    second = head + several + (several & (words.tag[head + 1] == Tag.CONNECTOR) & (tail > head + 1))
    shorter = mentions.first[second] + tail - second
    suffix = mentions.phrase[np.where(shorter < mentions.first[second + 1], shorter, batch.mention)]
    features = {
        "count": count,
        "in_title": here["in_title"],
        "count_outside": here["outside_extracted"],
        "density": count / (words.bounds[batch.document + 1] - words.bounds[batch.document]),
        "share_of_commonest": count / batch.greatest(count),
        "frequency": frequency,
        "documents": documents,
        "rarity": np.log((len(survey.corpus) + 1) / documents),
        "burstiness": (np.asarray(frequency - count, float) + 1.2) / documents,
        "sig": mentions.repeated[phrase] / frequency,
        "mi": survey.mi[phrase],
        "share_of_prefix": frequency / mentions.frequency[prefix],
        "share_of_suffix": frequency / mentions.frequency[suffix],
        "titles_elsewhere": (overall["in_title"] - here["in_title"] + 0.1) / documents,
        "free_elsewhere": overall["free"] - here["free"],
    }
    features |= _bonds(mentions, head, "before") | _bonds(mentions, tail + 1, "after")
    for name in list(here)[2:]:
        features[f"{name}_here"] = here[name] / count
        features[f"{name}_overall"] = overall[name] / frequency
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


def _of_words(batch: Batch, habits: Habits) -> dict[str, np.ndarray]:
    """Tell how its words, and the words beside it, behave."""
    words, head, tail, of_word = batch.survey.words, batch.head, batch.tail, habits.of_word
    tokens = {"head": head, "tail": tail, "before": head - 1, "after": tail + 1}
    places = {place: words.word[token].astype(np.intp) for place, token in tokens.items()}
    features = {
        f"{place}_{habit}": values[at] for habit, values in of_word.items() for place, at in places.items()
    }
    features |= {f"first_half_{habit}": values[places["head"]] for habit, values in habits.first_half.items()}
    features |= {f"last_half_{habit}": values[places["tail"]] for habit, values in habits.last_half.items()}
    inside = np.vstack([np.minimum(head + np.arange(4)[:, None], tail), tail])
    inner_words = words.word[inside].astype(np.intp)
    return features | {
        "weakest_tag": words.tag[inside].min(axis=0),
        "rarest_word": of_word["general"][inner_words].min(axis=0),
        "most_verbal": of_word["verbal"][inner_words].max(axis=0),
        "least_nominal": of_word["nominal"][inner_words].min(axis=0),
        "shortest_word": words.tokens.length[inside].min(axis=0),
        "head_count": habits.here[head],
        "tail_count": habits.here[tail],
    }
