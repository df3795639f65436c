"""Keep the labels that an update leaves true, which spares choosing them again."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse

from somap.batch import sum_by
from somap.labels import Evidence, Label, as_ones, enough
from somap.learnt import Drawn
from somap.topics import Topic
from somap.vocabulary import Vocabulary


def standing_labels(
    vocabulary: Vocabulary, root: Topic, drawn: Mapping[int, Drawn], first_read: int
) -> dict[int, Label]:
    """Give the earlier labels that still hold, with their evidence counted again.

    One does while its phrases stand in enough documents, and too few were read to make another phrase do so.
    """
    topics = list(root.walk())
    pairs = [
        (parent, child, drawn[child.id])
        for parent in topics
        for child in parent.children
        if child.id in drawn
        and (child.remainder or np.count_nonzero(child.members >= first_read) < enough(len(child.members)))
    ]
    asked = [(topic.id, phrase) for *both, past in pairs for phrase in past.evidence for topic in both]
    counts, labels = iter(_holders(vocabulary, topics, asked)), {}
    for _, child, past in pairs:
        held = [(phrase, next(counts), next(counts)) for phrase in past.evidence]
        least = enough(len(child.members))
        evidence = [
            Evidence(phrase, inside, around - inside) for phrase, around, inside in held if inside >= least
        ]
        if [item.phrase for item in evidence[: past.shown]] == past.evidence[: past.shown]:
            labels[child.id] = Label(tuple(past.evidence[: past.shown]), tuple(evidence), 1.0)
    return labels


def _holders(vocabulary: Vocabulary, topics: Sequence[Topic], asked: Sequence[tuple[int, int]]) -> list[int]:
    """Count for each topic's id and phrase the topic's documents that hold the phrase."""
    if not asked:
        return []
    ids, phrases = np.array(asked).T
    used, column = np.unique(phrases, return_inverse=True)
    row = {topic.id: number for number, topic in enumerate(topics)}
    leaf = np.empty(len(topics[0].members), np.int64)
    for number, topic in enumerate(topics):  # children follow their parents
        leaf[topic.members] = number
    in_leaves = sum_by(leaf, len(topics), as_ones(vocabulary.occurrences[:, used]))
    below = [np.unique(leaf[topic.members]) for topic in topics]
    bounds = np.cumsum([0, *map(len, below)])
    held = sparse.csr_array(
        (np.ones(bounds[-1], np.float32), np.concatenate(below), bounds), (len(topics),) * 2
    )
    held = (held @ in_leaves).tocsc()  # which sorts it
    return list(held[[row[id] for id in ids.tolist()], column].astype(np.int64).tolist())
