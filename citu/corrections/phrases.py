"""Ban, add and merge phrases: in the documents' key phrases, the list of phrases and the labels."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence

from citu.corrections.draft import AMONG, Draft, to_json
from citu.corrections.edits import NoPlaceError
from citu.corrections.evidence import spread
from citu.corrections.occurrences import occurrences
from extraction.folding import fold

EVIDENCE_PHRASES = 12
"""As many as a build gives a region."""


def ban(draft: Draft, phrase: str) -> None:
    """The next most distinctive phrase takes its place in a label."""
    key = fold(phrase)
    _replace_keyphrases(draft, {key}, None)
    draft.tables.execute("DELETE FROM phrases WHERE key = ?", (key,))
    for region in _regions_with(draft, {key}):
        label = draft.get(region, "label")
        draft.set(region, evidence=[row for row in draft.get(region, "evidence") if fold(row[0]) != key])
        fill_label(draft, region, [text for text in label if fold(text) != key], len(label))


def add(draft: Draft, phrase: str) -> None:
    """It becomes a key phrase of all that hold it, and is shown for the regions that it marks out."""
    key, found = fold(phrase), _on_map(draft, [phrase])
    query = f"SELECT document, keyphrases FROM places WHERE document {AMONG} OR duplicate_of {AMONG}"
    for document, stored in draft.tables.execute(query, [to_json(list(found))] * 2).fetchall():
        if key not in map(fold, keyphrases := json.loads(stored)):
            _set_keyphrases(draft, document, [*keyphrases, phrase])
    _list(draft, phrase, found, {key})
    for region, (inside, outside) in spread(draft, found).items():
        if inside <= outside:
            continue
        evidence, size = draft.get(region, "evidence"), draft.get(region, "size")
        fits = [row[1] / (size + row[1] + row[2]) for row in [*evidence, (phrase, inside, outside)]]
        if fits[-1] >= min(fits[:-1], default=0) and all(fold(row[0]) != key for row in evidence):
            draft.set(region, evidence=[*evidence, (phrase, inside, outside)])


def merge(draft: Draft, phrases: Sequence[str]) -> None:
    """All are shown as the first, and counted together."""
    main, keys = phrases[0], set(map(fold, phrases))
    earlier = draft.tables.execute("SELECT key, phrase FROM aliases").fetchall()
    keys |= {key for key, phrase in earlier if fold(phrase) in keys}
    found = _on_map(draft, keys)
    draft.tables.executemany("INSERT OR REPLACE INTO aliases VALUES (?, ?)", [(key, main) for key in keys])
    _replace_keyphrases(draft, keys, main)
    _list(draft, main, found, keys)
    counts = spread(draft, found)
    for region in _regions_with(draft, keys):
        label = draft.get(region, "label")
        rows = {text: (text, *rest) for text, *rest in draft.get(region, "evidence")}
        shown = _replaced(list(rows), keys, main)
        draft.set(region, evidence=[(rows | {main: (main, *counts[region])})[text] for text in shown])
        fill_label(draft, region, _replaced(label, keys, main), len(label))


def fill_label(draft: Draft, region: int, label: list[str], length: int) -> None:
    """From the region's evidence. As in a build, no phrase holds another or repeats one from above."""
    if draft.is_renamed(region):
        return
    evidence = draft.get(region, "evidence")
    above = {fold(text) for id in draft.lineage(region)[:-1] for text in draft.get(id, "label")}
    for text, *_ in evidence:
        key = fold(text)
        is_new = key not in above and not any(key in other or other in key for other in map(fold, label))
        if is_new and len(label) < length:
            label = [*label, text]
    draft.set(region, label=label, evidence=sorted(evidence, key=lambda row: row[0] not in label))


def _on_map(draft: Draft, phrases: Collection[str]) -> dict[int, int]:
    """Original → how often it holds any of the phrases."""
    found = occurrences(draft.project, phrases)
    query = f"SELECT document FROM places WHERE duplicate_of IS NULL AND document {AMONG}"
    if originals := draft.column(query, to_json(list(found))):
        return {document: found[document] for document in originals}
    raise NoPlaceError("phrase_gone")


def _list(draft: Draft, phrase: str, found: dict[int, int], replaces: set[str]) -> None:
    keys, key = to_json(list(replaces)), fold(phrase)
    (score,) = draft.column(f"SELECT total(score) FROM phrases WHERE key {AMONG}", keys)
    draft.tables.execute(f"DELETE FROM phrases WHERE key {AMONG} AND key != ?", (keys, key))
    draft.tables.execute(
        """INSERT INTO phrases VALUES (?1, ?2, ?3, ?4, ?5, NULL, NULL, '')
           ON CONFLICT DO UPDATE SET text = ?2, frequency = ?3, documents = ?4, score = ?5""",
        (key, phrase, sum(found.values()), len(found), score),
    )


def _replace_keyphrases(draft: Draft, keys: set[str], main: str | None) -> None:
    holds = _holds(keys)
    rows = draft.tables.execute("SELECT document, keyphrases FROM places")
    for document, stored in [row for row in rows if holds(row[1])]:
        _set_keyphrases(draft, document, _replaced(json.loads(stored), keys, main))


def _regions_with(draft: Draft, keys: set[str]) -> Iterator[int]:
    holds = _holds(keys)
    return (
        id for id, rows in draft.tables.execute("SELECT id, evidence FROM regions").fetchall() if holds(rows)
    )


def _holds(keys: set[str]) -> Callable[[str], bool]:
    """A quick test of stored JSON, which spares parsing most of it."""
    quoted = [f'"{key}"' for key in keys]
    return lambda stored: "\\" in stored or any(map(fold(stored).__contains__, quoted))


def _replaced(texts: Sequence[str], keys: set[str], main: str | None) -> list[str]:
    return [text for text in dict.fromkeys(main if fold(text) in keys else text for text in texts) if text]


def _set_keyphrases(draft: Draft, document: int, keyphrases: Sequence[str]) -> None:
    draft.tables.execute(
        "UPDATE places SET keyphrases = ? WHERE document = ?", (to_json(keyphrases), document)
    )
