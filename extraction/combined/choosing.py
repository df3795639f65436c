"""The default method: candidates from both papers and from runs of words, ranked by their evidence."""

from collections.abc import Mapping, Sequence

import numpy as np

from extraction.arrays import Floats, Ints
from extraction.combined.candidates import SHORTLIST
from extraction.combined.distinct import distinct
from extraction.combined.evidence import Survey, weigh
from extraction.combined.ranker import Judges, fitted_judges
from extraction.combined.scoring import is_whole_title, score_entries
from extraction.combined.survey import survey
from extraction.combined.whole_phrases import Whole
from extraction.corpus import Corpus
from extraction.keyphrases import PER_DOCUMENT, Extraction, KeyPhrase, Phrase, best_uses, commonest_spellings
from extraction.words.parts_of_speech import Role, Tag

WHOLE_NAMING = 0.7
"""A verdict or a #topic# is no noun phrase, yet names its subject fairly well."""


def extract(corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = ()) -> Extraction:
    surveyed = survey(corpus, keep, stop_words)
    return choose(surveyed, weigh(surveyed), fitted_judges())


def choose(
    surveyed: Survey, evidence: Mapping[str, Floats], judges: Judges, removing: bool = True
) -> Extraction:
    """Without `removing`, a list is simply the best ten. That shows what the removal is worth."""
    shortlist = surveyed.shortlist
    whole = np.zeros(len(shortlist.mention), np.uint8)
    marked = np.flatnonzero((surveyed.whole > 0) & (shortlist.entry >= 0))
    np.maximum.at(whole, shortlist.entry[marked], surveyed.whole[marked])
    naming, chances = judges.chances(evidence)
    scores = score_entries(surveyed, evidence, chances, naming, whole)
    naming = np.maximum(naming, WHOLE_NAMING * (whole > Whole.REMARK))
    naming[is_whole_title(evidence)] = 1

    best = best_uses(shortlist.bounds, scores, SHORTLIST // 2 if removing else PER_DOCUMENT)
    best = best[scores[best] > 0]
    worth = scores[best]
    if removing:
        bounds = np.searchsorted(surveyed.document[best], np.arange(len(surveyed.corpus) + 1))
        is_name = (evidence["tail_role"] >= Role.PLACE) & (evidence["head_tag"] >= Tag.PLACE_NAME)
        # Without a title to tell its terms, two nouns that close a run are taken together: 乡镇卫生院.
        is_compound = (evidence["tokens"] == 2) & (evidence["free_right_here"] == 1)
        is_name |= is_compound & (evidence["title_size"] == 0) & (evidence["tail_tag"] >= Tag.SUFFIX)
        best, worth = distinct(
            best, bounds, scores, whole == Whole.KEPT, is_name, shortlist.mention, shortlist.next_mention,
            surveyed.mentions, surveyed.words.tokens.start, surveyed.corpus.symbols,
        )  # fmt: skip
    is_new_word = (evidence["new_word"] > 0) & (evidence["tokens"] == 1) & (scores > 0)
    listed = np.flatnonzero((whole == Whole.KEPT) | is_new_word)
    return _assemble(surveyed, evidence, naming, best, worth, listed)


def _assemble(
    surveyed: Survey, evidence: Mapping[str, Floats], naming: Floats, best: Ints, scores: Floats, listed: Ints
) -> Extraction:
    """The phrases are the documents' key phrases, and those `listed` besides."""
    corpus, mentions = surveyed.corpus, surveyed.mentions
    entries = np.concatenate([best, listed])
    candidates, firsts, phrase = np.unique(
        mentions.phrase[surveyed.shortlist.mention[entries]], return_index=True, return_inverse=True
    )
    keyphrases: list[list[KeyPhrase]] = [[] for _ in range(len(corpus))]
    spelled = corpus.spell(surveyed.spans(surveyed.shortlist.mention[best]))
    for document, index, text, score in zip(
        surveyed.document[best].tolist(),
        phrase[: len(best)].tolist(),
        spelled,
        scores.tolist(),
        strict=True,
    ):
        keyphrases[document].append(KeyPhrase(index, text, score))

    phrase_of = np.full(len(mentions.frequency), -1, np.int32)
    phrase_of[candidates] = np.arange(len(candidates))
    mentioned = phrase_of[mentions.phrase]
    everywhere = np.flatnonzero(mentioned >= 0)
    example = entries[firsts]
    places = surveyed.spans(surveyed.shortlist.mention[example])
    texts = corpus.spell(
        commonest_spellings(corpus, places, surveyed.spans(everywhere).start, mentioned[everywhere])
    )
    total = np.bincount(phrase[: len(best)], scores, len(candidates))
    names = np.bincount(phrase, naming[entries]) / np.bincount(phrase)
    columns = (mentions.frequency[candidates], mentions.documents[candidates], total, names)
    measures = (evidence[name][example].tolist() for name in ("mi", "sig", "duplicated_overall"))
    phrases = [
        Phrase(text, frequency, documents, score, mi or None, sig, _methods(mi > 0, duplicated > 0), name)
        for text, frequency, documents, score, name, mi, sig, duplicated in zip(
            texts, *(column.tolist() for column in columns), *measures, strict=True
        )
    ]
    return Extraction(phrases, keyphrases, surveyed.words)


def _methods(extracted: bool, duplicated: bool) -> tuple[str, ...]:
    return ("ong-chen",) * extracted + ("yang-li",) * duplicated + ("words",)
