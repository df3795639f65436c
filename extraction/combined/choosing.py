"""The default method: candidates from both papers and from runs of words, ranked by their evidence."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from extraction.arrays import Flags, Floats, Ints
from extraction.combined.batches import Batch, batch_bounds
from extraction.combined.candidates import SHORTLIST
from extraction.combined.distinct import distinct
from extraction.combined.evidence import Evidence, Scales
from extraction.combined.ranker import Judges, fitted_judges
from extraction.combined.scoring import is_whole_title, score_entries
from extraction.combined.survey import Survey, survey
from extraction.combined.whole_phrases import Whole
from extraction.corpus import Corpus
from extraction.keyphrases import (
    PER_DOCUMENT,
    Extraction,
    Phrase,
    best_uses,
    commonest_spellings,
    list_keyphrases,
)
from extraction.loops.threads import together
from extraction.text.symbols import Spans
from extraction.words.parts_of_speech import Role, Tag

WHOLE_NAMING = 0.7
"""A verdict or a #topic# is no noun phrase, yet names its subject fairly well."""


class _Chosen(NamedTuple):
    """Each array goes by chosen entry."""

    mention: Ints
    document: Ints
    score: Floats
    """0 for one that is no key phrase, but is listed as a new word or a kept phrase."""
    naming: Floats


def extract(corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = ()) -> Extraction:
    return choose(survey(corpus, keep, stop_words), fitted_judges())


def choose(surveyed: Survey, judges: Judges, removing: bool = True) -> Extraction:
    """Rank the shortlist. Without `removing`, a list is simply the best ten, which shows what removal is worth."""
    chosen, corpus, words = _choose_all(surveyed, judges, removing), surveyed.corpus, surveyed.words
    places, keys = surveyed.spans(chosen.mention), np.flatnonzero(chosen.score)
    phrases, phrase = _phrases(surveyed, chosen, places)
    del surveyed  # its room goes to the lists, of which short texts have millions
    keyphrases = list_keyphrases(
        corpus, chosen.document[keys], phrase[keys], places[keys], chosen.score[keys]
    )
    return Extraction(phrases, keyphrases, words)


def _choose_all(surveyed: Survey, judges: Judges, removing: bool) -> _Chosen:
    scales = Scales(surveyed)

    def choose_in(first: int, last: int) -> _Chosen:
        batch = Batch(surveyed, first, last)
        return _choose(batch, scales.weigh(batch), judges, removing)

    parts = together(partial(choose_in, *bounds) for bounds in batch_bounds(surveyed))
    return _Chosen(*map(np.concatenate, zip(*parts, strict=True)))


def _choose(batch: Batch, evidence: Evidence, judges: Judges, removing: bool) -> _Chosen:
    whole = _whole(batch)
    naming, chances = judges.chances(evidence)
    scores = score_entries(batch, evidence, chances, naming, whole)
    naming = np.maximum(naming, WHOLE_NAMING * (whole > Whole.REMARK))
    naming[is_whole_title(evidence)] = 1

    best = best_uses(batch.bounds, scores, SHORTLIST // 2 if removing else PER_DOCUMENT)
    worth = scores[best]
    if removing:
        best, worth = distinct(
            batch, best, scores, evidence["count"], whole == Whole.KEPT, _is_name(evidence)
        )
    is_new_word = (evidence["new_word"] > 0) & (evidence["tokens"] == 1) & (scores > 0)
    listed = np.flatnonzero((whole == Whole.KEPT) | is_new_word)
    entries = np.concatenate([best, listed])
    return _Chosen(
        batch.mention[entries], batch.document[entries], np.pad(worth, (0, len(listed))), naming[entries]
    )


def _whole(batch: Batch) -> Ints:
    """Give each entry the greatest Whole that one of its mentions is."""
    entry, kind = batch.entry_of_mentions(), batch.survey.whole[batch.mentions]
    marked, whole = np.flatnonzero((kind > 0) & (entry >= 0)), np.zeros(len(batch.mention), np.uint8)
    np.maximum.at(whole, entry[marked], kind[marked])
    return whole


def _is_name(evidence: Evidence) -> Flags:
    is_name = (evidence["tail_role"] >= Role.PLACE) & (evidence["head_tag"] >= Tag.PLACE_NAME)
    # Without a title to tell its terms, two nouns that close a run are taken together: 乡镇卫生院.
    is_compound = (evidence["tokens"] == 2) & (evidence["free_right_here"] == 1)
    is_compound &= (evidence["title_size"] == 0) & (evidence["tail_tag"] >= Tag.SUFFIX)
    return np.asarray(is_name | is_compound)


def _phrases(surveyed: Survey, chosen: _Chosen, places: Spans) -> tuple[list[Phrase], Ints]:
    """List the candidates that were chosen anywhere, and give each chosen entry its place in that list."""
    corpus, mentions = surveyed.corpus, surveyed.mentions
    candidates, firsts, phrase = np.unique(
        mentions.phrase[chosen.mention], return_index=True, return_inverse=True
    )
    is_duplicated = np.zeros(len(mentions.frequency), bool)
    is_duplicated[mentions.phrase.compress(surveyed.duplicated)] = True
    frequency, mi = mentions.frequency[candidates], surveyed.mi[candidates].tolist()
    phrases = map(
        Phrase,
        corpus.spell(_spellings(surveyed, candidates, places[firsts])),
        frequency.tolist(),
        mentions.documents[candidates].tolist(),
        np.bincount(phrase, chosen.score).tolist(),
        [value or None for value in mi],
        (mentions.repeated[candidates] / frequency).astype(np.float32).tolist(),
        map(_methods, map(bool, mi), is_duplicated[candidates].tolist()),
        (np.bincount(phrase, chosen.naming) / np.bincount(phrase)).tolist(),
    )
    return list(phrases), phrase


def _spellings(surveyed: Survey, candidates: Ints, places: Spans) -> Spans:
    """Give for each of the candidates a place where it stands as it is most often written."""
    mentions = surveyed.mentions
    phrase_of = np.full(len(mentions.frequency), -1, np.int32)
    phrase_of[candidates] = np.arange(len(candidates))
    mentioned = phrase_of[mentions.phrase]
    everywhere = np.flatnonzero(mentioned >= 0)
    positions = surveyed.words.tokens.start[mentions.token[everywhere]]
    return commonest_spellings(surveyed.corpus, places, positions, mentioned[everywhere])


@cache
def _methods(extracted: bool, duplicated: bool) -> tuple[str, ...]:
    return ("ong-chen",) * extracted + ("yang-li",) * duplicated + ("words",)
