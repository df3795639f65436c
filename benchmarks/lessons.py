"""Turn labelled corpora into lessons for the trees: candidates with their evidence and their answers.

Abstracts and blog posts have their authors' keywords. The news has names and parts of speech, which say what is
a noun phrase; its key phrases are taken to be the names and whole noun phrases that an article dwells on.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from benchmarks.corpora import Labelled, Row
from citu.model.document import Document
from extraction.arrays import Flags, Floats, Ints
from extraction.combined.evidence import weigh
from extraction.combined.survey import PAPERS, Survey, survey
from extraction.corpus import Corpus
from extraction.folding import fold

SMALLER = {
    "abstracts": ((400, 1600), (30, 600), (1, 300)),
    "blog_posts": ((120, 480), (30, 480), (1, 120)),
    "news_tagged": ((400, 1200), (30, 600), (1, 150)),
}
"""The trees also learn from smaller corpora: their size, and how many documents go into them in all."""
SENTENCES = ((4000, 4000), (50, 1000))
"""The same for single sentences of the news, which stand for short texts."""
NAMES, TERMS = 4, 4
"""The most key phrases of each kind in an article."""
LONGEST_HEADLINE, LONGEST_PHRASE = 40, 10


class Answers(NamedTuple):
    """What is known of one document, in folded text."""

    keywords: set[str]
    noun_phrases: Collection[str]


@dataclass(frozen=True)
class Lesson:
    """One corpus made of labelled documents. Each array goes by entry."""

    surveyed: Survey
    evidence: dict[str, Floats]
    document: Ints
    """Its index among the labelled documents."""
    is_keyword: Flags | None
    is_noun_phrase: Flags
    is_form_known: Flags
    """Whether `is_noun_phrase` says anything. Without tags, only keywords and what cuts them are known."""


def lessons(labelled: Labelled, name: str, papers: Collection[str] = PAPERS) -> Iterator[Lesson]:
    """Give the whole corpus first, as it is scored. Of the smaller ones, every third has no titles."""
    rows, chance = labelled.answers, np.random.default_rng(0)
    answers = [_answers(row, *labelled.noun_tags) for row in rows]
    yield _lesson(labelled.texts, np.arange(len(rows)), answers, papers)
    for size, total in SMALLER[name]:
        for number, part in enumerate(chance.permutation(len(rows))[:total].reshape(-1, size)):
            texts = [_text(rows[index], titled=number % 3 > 0) for index in part]
            yield _lesson(texts, part, answers, papers)
    if "tagged" in rows[0]:
        sentences = [
            (n, line) for n, row in enumerate(rows) for line in row["text"].split("。") if len(line) < 80
        ]
        for size, total in SENTENCES:
            for part in chance.permutation(len(sentences))[:total].reshape(-1, size):
                documents, lines = zip(*(sentences[index] for index in part), strict=True)
                texts = [f"\n{text.strip()}" for text in lines]
                yield _lesson(texts, np.array(documents), answers, papers, has_keywords=False)


def _text(row: Row, titled: bool) -> str:
    if "title" in row:
        return Document(row["text"], row["title"] * titled).full_text
    return str(
        row["text"] if titled and 0 < row["text"].find("\n") <= LONGEST_HEADLINE else f"\n{row['text']}"
    )


def _lesson(
    texts: Sequence[str],
    part: Ints,
    answers: Sequence[Answers],
    papers: Collection[str],
    has_keywords: bool = True,
) -> Lesson:
    surveyed = survey(Corpus(texts), papers=papers)
    keys = list(map(fold, surveyed.corpus.spell(surveyed.spans(surveyed.shortlist.mention))))
    document = part[surveyed.document]
    verdicts = [[key in known for known in answers[index]] for key, index in zip(keys, document, strict=True)]
    is_keyword, is_noun_phrase = np.array(verdicts, bool).reshape(-1, 2).T
    is_form_known = np.ones(len(keys), bool)
    if not any(known.noun_phrases for known in answers):
        is_noun_phrase, is_form_known = is_keyword, is_keyword | _cut_keywords(surveyed, is_keyword)
    return Lesson(
        surveyed,
        weigh(surveyed),
        document,
        is_keyword if has_keywords else None,
        is_noun_phrase,
        is_form_known,
    )


def _cut_keywords(surveyed: Survey, is_keyword: Flags) -> Flags:
    """Tell for each entry whether all its mentions begin or end inside a keyword, and run on outside it."""
    mentions = np.flatnonzero(surveyed.shortlist.entry >= 0)
    entry, (head, tail) = surveyed.shortlist.entry[mentions], surveyed.tokens(mentions)
    keyword = np.full(len(surveyed.words.tokens), -1)
    joined = np.zeros(len(keyword), bool)
    for number in np.flatnonzero(is_keyword[entry]).tolist():
        keyword[head[number] : tail[number] + 1] = number
        joined[head[number] + 1 : tail[number] + 1] = True
    cuts = (joined[head] | joined[tail + 1]) & (keyword[head] != keyword[tail])
    return np.asarray(np.bincount(entry, ~cuts, len(is_keyword)) == 0)


def _answers(row: Row, heads: set[str], outsiders: set[str]) -> Answers:
    if "tagged" not in row:
        return Answers(set(map(fold, row["keywords"])), ())
    text = fold(row["text"])
    names = Counter(text[start:end] for start, end, _ in row["entities"] if end - start > 1)
    spans = list(_noun_phrases(row, heads, outsiders))
    longest, reached = Counter[str](), 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > reached:
            longest[text[start:end]] += 1
            reached = end
    headline = text[:LONGEST_HEADLINE].partition("\n")[0]
    # A long term says more than a short word that is used as often.
    weights = {term: (count + (term in headline)) * min(len(term) - 1, 3) for term, count in longest.items()}
    terms = [term for term, count in longest.items() if count > 1 and weights[term] > 4 and term not in names]
    keywords = [name for name, count in names.most_common(NAMES) if count > 1]
    keywords += sorted(terms, key=weights.__getitem__, reverse=True)[:TERMS]
    return Answers(set(keywords), {*names, *(text[start:end] for start, end in spans)})


def _noun_phrases(row: Row, heads: set[str], outsiders: set[str]) -> Iterator[tuple[int, int]]:
    """Give the places of the runs of words that end in a noun, hold no verb or particle, and cut no name."""
    offsets = list(accumulate((len(word) for word, _ in row["tagged"]), initial=0))
    tags = [tag for _, tag in row["tagged"]]
    in_name = {at for start, end, _ in row["entities"] for at in range(start + 1, end)}
    for first in range(len(tags)):
        for last in range(first, min(first + LONGEST_PHRASE, len(tags))):
            if tags[last] in outsiders or offsets[first] in in_name or tags[first] in ("m", "q", "t", "f"):
                break
            if tags[last] in heads and offsets[last + 1] not in in_name:
                yield offsets[first], offsets[last + 1]
