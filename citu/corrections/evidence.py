"""Keep labels, and the counts behind "Why this label", true as documents come and go."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import chain

from citu.atlas.draft import Draft
from citu.atlas.text.counting import PhraseCounter
from extraction.folding import fold

EVIDENCE_PHRASES, LABEL_PHRASES = 12, 3
"""As many as a build gives a region."""
TYPICAL = 200
"""Documents whose key phrases name a region that has lost all its own."""


def holders(draft: Draft, documents: Sequence[int], regions: Iterable[int]) -> Counter[str]:
    """Count how many of the documents hold each phrase of these regions' evidence. Phrases are folded."""
    keys = {fold(row[0]) for region in regions for row in draft.get(region, "evidence")}
    counter = PhraseCounter(keys, draft.aliases())
    return Counter(chain.from_iterable(counter.held_by(draft.texts(documents))))


def shift(
    draft: Draft, regions: Iterable[int], group: Counter[str], *, inside: int = 0, outside: int = 0
) -> None:
    """Add a group's `holders` to these regions' counts (1), or take them away (-1)."""
    for region in regions:
        evidence = [
            (phrase, max(here + inside * (n := group[fold(phrase)]), 0), max(around + outside * n, 0))
            for phrase, here, around in draft.get(region, "evidence")
        ]
        draft.put(region, evidence=evidence)


def count_in(draft: Draft, region: int, documents: Sequence[int], sign: int) -> None:
    """Note that the documents join the region (1), or leave it (-1)."""
    if not documents:
        return
    family = draft.tree.children(draft.tree.parent[region])
    group = holders(draft, documents, family)
    shift(draft, [region], group, inside=sign)
    shift(draft, set(family) - {region}, group, outside=sign)


def spread(draft: Draft, documents: Iterable[int]) -> dict[int, tuple[int, int]]:
    """Give each region → how many of the documents are in it, and how many in the rest of its parent."""
    inside = Counter({region: len(found) for region, found in draft.by_region(documents).items()})
    parents = draft.tree.parent
    families: Counter[int | None] = Counter()
    for region, count in inside.items():
        families[parents[region]] += count
    return {id: (inside[id], families[parent] - inside[id]) for id, parent in parents.items()}


def fill_label(draft: Draft, region: int, label: list[str], length: int) -> None:
    """Lengthen a label from the region's evidence. As in a build, no phrase holds another or repeats one above."""
    if region in draft.names():
        return
    evidence = draft.get(region, "evidence")
    above = {fold(text) for id in draft.tree.lineage(region)[:-1] for text in draft.get(id, "label")}
    for text, *_ in evidence:
        key = fold(text)
        is_new = key not in above and not any(key in other or other in key for other in map(fold, label))
        if is_new and len(label) < length:
            label = [*label, text]
    draft.put(region, label=label, evidence=sorted(evidence, key=lambda row: row[0] not in label))


def drop_phrases(draft: Draft, region: int, keys: Collection[str]) -> None:
    """Take folded phrases from a region. The next most distinctive take their place in its label."""
    label = draft.get(region, "label")
    draft.put(region, evidence=[row for row in draft.get(region, "evidence") if fold(row[0]) not in keys])
    fill_label(draft, region, [text for text in label if fold(text) not in keys], len(label))


def drop_unheld(draft: Draft, region: int) -> None:
    """Take from a region the phrases that none of its documents holds any more.

    The texts are asked, and not the counts: a build may count a mention that `holders` does not.
    """
    members, evidence = draft.members(region), draft.get(region, "evidence")
    unheld = {fold(text) for text, inside, _ in evidence if not inside}
    doubtful = {fold(text) for text, *_ in evidence} - unheld
    counter = PhraseCounter(doubtful, draft.aliases())
    for text in draft.texts(members):
        doubtful -= counter.count(text).keys()
        if not doubtful:
            break
    if unheld | doubtful:
        drop_phrases(draft, region, unheld | doubtful)
        if not draft.get(region, "label"):
            _name_anew(draft, region, members)


def _name_anew(draft: Draft, region: int, members: Sequence[int]) -> None:
    """Label a region by the commonest key phrases that its documents hold."""
    keyed = Counter(phrase for _, phrases in draft.keyphrases(members[:TYPICAL]) for phrase in phrases)
    phrases = {fold(phrase): phrase for phrase, _ in keyed.most_common(EVIDENCE_PHRASES)}.values()
    draft.put(region, evidence=[(phrase, 0, 0) for phrase in phrases])
    for other in draft.tree.children(draft.tree.parent[region]):
        group = holders(draft, draft.members(other), [region])
        shift(draft, [region], group, inside=other == region, outside=other != region)
    draft.put(region, evidence=[row for row in draft.get(region, "evidence") if row[1]])
    fill_label(draft, region, [], LABEL_PHRASES)
