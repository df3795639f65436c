"""The default method: candidates from both papers and from runs of words, ranked by their evidence."""

from collections.abc import Mapping, Sequence

import numpy as np

from extraction.arrays import Flags, Floats, Ints, compiled
from extraction.combined.evidence import Survey, weigh
from extraction.combined.ranker import Ranker, fitted_ranker
from extraction.combined.survey import survey
from extraction.corpus import Corpus
from extraction.keyphrases import PER_DOCUMENT, Extraction, KeyPhrase, Phrase, best_uses, commonest_spellings
from extraction.text.boilerplate import have_margins
from extraction.text.clauses import least_documents

ABSTRACT_COUNT, ABSTRACT_SIZE = 3, 300
"""An abstract seldom repeats a phrase more often, or has more characters."""
REFRAIN_GAIN = 9
"""The ranker learnt that what is common is no keyword. In what many people say, it is."""
BYLINE_SHARE = 0.85
"""A phrase that keeps this much to the first and last words of many texts is a byline."""


def extract(corpus: Corpus, keep: Sequence[str] = (), stop_words: Sequence[str] = ()) -> Extraction:
    surveyed = survey(corpus, keep, stop_words)
    return choose(surveyed, weigh(surveyed), fitted_ranker())


def choose(surveyed: Survey, evidence: Mapping[str, Floats], ranker: Ranker) -> Extraction:
    spans = surveyed.spans(surveyed.shortlist.mention)
    chances = ranker.chances(evidence)
    gain = REFRAIN_GAIN * surveyed.corpus.refrains.strength_at(spans.start).astype(np.float32)
    chances *= (1 + gain) / (1 + gain * chances)  # multiplies the odds
    scores = chances * _beyond_abstracts(evidence)
    scores[_is_byline(surveyed, evidence) & (gain == 0)] = 0
    head, tail = surveyed.tokens(surveyed.shortlist.mention)
    kept = surveyed.kept[head] & (head == tail)
    scores[kept] += 1
    ranked = best_uses(surveyed.shortlist.bounds, scores, 2 * PER_DOCUMENT)
    ranked = ranked[scores[ranked] > 0]
    document = surveyed.document[ranked]
    best = ranked[_distinct(document, spans.start[ranked], spans.length[ranked], evidence["count"][ranked])]
    listed = np.flatnonzero(kept | (surveyed.new_word[head] & (head == tail) & (scores > 0)))
    return _assemble(surveyed, evidence, scores, best, listed)


def _beyond_abstracts(evidence: Mapping[str, Floats]) -> Floats:
    """What abstracts cannot teach: a long text repeats its subject, and its short words too."""
    repeats = np.maximum(evidence["count"] / ABSTRACT_COUNT, 1) ** 0.25
    shortness = np.minimum(evidence["characters"] / 4, 1) ** 0.5
    by_chance = (
        (evidence["tokens"] > 1) & (evidence["frequency"] == 1) & (evidence["document_size"] > ABSTRACT_SIZE)
    )
    return np.asarray(repeats * shortness * np.where(by_chance, 0.3, 1), np.float32)


def _is_byline(surveyed: Survey, evidence: Mapping[str, Floats]) -> Flags:
    return (
        (evidence["at_margin_overall"] >= BYLINE_SHARE)
        & (evidence["documents"] >= least_documents(surveyed.corpus))
        & have_margins(surveyed.corpus)[surveyed.document]
    )


@compiled
def _distinct(document: Ints, starts: Ints, lengths: Ints, count: Floats) -> Flags:
    """Each document's first phrases, less any that it repeats only as part of a better one."""
    taken = np.zeros(len(document), np.bool_)
    first = 0
    for entry in range(len(document)):
        if document[entry] != document[first]:
            first = entry
        taken[entry] = taken[first:entry].sum() < PER_DOCUMENT
        for better in range(first, entry):
            overlap = (
                starts[entry] < starts[better] + lengths[better]
                and starts[better] < starts[entry] + lengths[entry]
            )
            if taken[better] and overlap and count[better] == count[entry] > 1:
                taken[entry] = False
    return taken


def _assemble(
    surveyed: Survey, evidence: Mapping[str, Floats], scores: Floats, best: Ints, listed: Ints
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
        scores[best].tolist(),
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
    total = np.bincount(phrase[: len(best)], scores[best], len(candidates))
    columns = (mentions.frequency[candidates], mentions.documents[candidates], total)
    measures = (evidence[name][example].tolist() for name in ("mi", "sig", "duplicated_overall"))
    phrases = [
        Phrase(text, frequency, documents, score, mi or None, sig, _methods(mi > 0, duplicated > 0))
        for text, frequency, documents, score, mi, sig, duplicated in zip(
            texts, *(column.tolist() for column in columns), *measures, strict=True
        )
    ]
    return Extraction(phrases, keyphrases, surveyed.words)


def _methods(extracted: bool, duplicated: bool) -> tuple[str, ...]:
    return ("ong-chen",) * extracted + ("yang-li",) * duplicated + ("words",)
