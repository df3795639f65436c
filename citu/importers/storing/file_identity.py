"""Store a file's documents, knowing the file again when it has changed, moved or been copied.

An origin is the file's URI, or UPLOADED and its name. A member of an archive adds "#" and its path there.
"""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from citu.importers.storing.row_matching import Entry, is_split, likeness, pair
from citu.importers.tables.own_exports import Exported
from citu.model.document import Document
from citu.store import documents

UPLOADED = "upload:///"
PROBES = 200
"""Rows by which a file is looked for among the known ones."""
HOLDERS = 50
"""Documents with the text of one such row that are asked for their file."""
REVISED = 0.8
"""How like an uploaded text must be to one of the same name to replace it. Reports share their stock phrases."""


def store(database: sqlite3.Connection, origin: str, name: str, found: Sequence[Document]) -> Counter[str]:
    """Counts the documents by what became of them. `name` is the source of those that give none."""
    found = _as_before(database, origin, found)
    fresh = [document for document in found if not _is_own_export(database, origin, document)]
    new = [Entry(_mark(d), d.id, d.url, d.title, d.date, d.text) for d in fresh]
    same_path = not origin.startswith(UPLOADED) and size(database, origin) > 0
    kin = _kin(database, origin, new)
    if kin and not same_path and _is_succeeded(kin, origin):
        if origin.startswith(UPLOADED):
            origin = kin
        else:
            database.execute("UPDATE documents SET origin = ? WHERE origin = ?", (origin, kin))
        kin = None
    elif origin.startswith(UPLOADED):
        origin = _upload_origin(database, origin, new)

    keys, old = _entries(database, origin, new)
    pairs = pair(old, new, same_path=same_path) if old else {}
    copies = _copies(database, kin, fresh, pairs) if kin else set()
    changes = Counter(unchanged=len(found) - len(fresh) + len(copies))
    newest = database.execute("SELECT seq FROM sqlite_sequence WHERE name = 'documents'").fetchone()
    for at, (document, entry) in enumerate(zip(fresh, new, strict=True)):
        if at in copies:
            continue
        key = keys[pairs[at]] if at in pairs else f"{newest[0] if newest else 0}+{at}"
        if not (document.id and document.source):
            wish = document.id or f"{entry.mark % 2**64:016x}"
            document = replace(document, id=wish, source=document.source or name)
        number, change = documents.put(database, origin, key, document)
        changes[change] += 1
        if at not in pairs or old[pairs[at]][:2] != entry[:2]:
            database.execute("REPLACE INTO file_rows VALUES (?, ?, ?)", (number, entry.mark, entry.given))
    return changes


def _mark(document: Document) -> int:
    content = (document.text or document.title).encode("utf-16-le")
    return int.from_bytes(hashlib.sha256(content).digest()[:8], signed=True)


def size(database: sqlite3.Connection, origin: str) -> int:
    return int(database.execute("SELECT count(*) FROM documents WHERE origin = ?", (origin,)).fetchone()[0])


def _entries(
    database: sqlite3.Connection, origin: str, new: Sequence[Entry] = ()
) -> tuple[list[str], list[Entry]]:
    """The stored rows' keys and entries. A text that is among the new ones too is held only once."""
    texts = {entry.mark: entry.text for entry in new} if size(database, origin) else {}
    keys, entries = [], []
    for key, mark, given, url, title, date, text in database.execute(
        """SELECT key, mark, given, url, title, date, text FROM documents JOIN file_rows ON document = number
           WHERE number IN (SELECT number FROM documents WHERE origin = ?) ORDER BY number""",
        (origin,),
    ):
        keys.append(key)
        entries.append(Entry(mark, given, url, title, date, texts.get(mark, text)))
    return keys, entries


def _kin(database: sqlite3.Connection, origin: str, new: list[Entry]) -> str | None:
    """Another known file that has half of this one's texts, or half of whose texts are in this one."""
    probes = {entry.mark for entry in new[:: len(new) // PROBES + 1]}
    shared: Counter[str] = Counter()
    for mark in probes:
        holders = database.execute(
            "SELECT origin FROM file_rows JOIN documents ON number = document WHERE mark = ? LIMIT ?",
            (mark, HOLDERS),
        )
        shared.update({holder for (holder,) in holders} - {origin})
    ranked = sorted(
        shared, key=lambda other: (-shared[other], _name(other) != _name(origin), not _is_gone(other), other)
    )
    for other in ranked[:3]:
        held = size(database, other)
        # A short text that is a file of its own may be a row of any table too.
        is_same_kind = (held == 1) == (len(new) == 1) or _name(other) == _name(origin)
        if is_same_kind and 2 * shared[other] / len(probes) * len(new) >= min(held, len(new)):
            return other
    return None


def _is_succeeded(kin: str, origin: str) -> bool:
    """Whether this file is that one in a new place. An upload has no place, so its name must tell."""
    if UPLOADED in (kin[: len(UPLOADED)], origin[: len(UPLOADED)]):
        return _name(kin) == _name(origin)
    return _is_gone(kin)


def _name(origin: str) -> str:
    parts = urlsplit(origin)
    return (parts.fragment or parts.path).rpartition("/")[2]


def _is_gone(origin: str) -> bool:
    from urllib.request import url2pathname  # slow to load, and seldom needed

    try:
        return not origin.startswith(UPLOADED) and not Path(url2pathname(urlsplit(origin).path)).exists()
    except OSError:
        return False


def _upload_origin(database: sqlite3.Connection, origin: str, new: list[Entry]) -> str:
    """That of an earlier upload of this name, if this is a version of it. Otherwise one of its own."""
    number, candidate = 1, origin
    while size(database, candidate):
        old = _entries(database, candidate)[1]
        if is_split(old, new):
            break
        if len(old) == len(new) == 1:
            if likeness(old[0].text, new[0].text) >= REVISED:
                break
        elif 2 * len({entry.mark for entry in old} & {entry.mark for entry in new}) >= min(
            len(old), len(new)
        ):
            break
        number += 1
        candidate = origin.replace(UPLOADED, f"{UPLOADED}{number}/", 1)
    return candidate


def _copies(database: sqlite3.Connection, kin: str, found: list[Document], pairs: dict[int, int]) -> set[int]:
    """The rows that the other file has brought already."""

    def content(document: Document, given: str) -> tuple[object, ...]:
        about = (document.url, document.date, document.category, document.keywords, *document.columns.items())
        return given, _mark(document), document.title, about

    rows = database.execute(
        "SELECT * FROM documents JOIN file_rows ON document = number WHERE origin = ?", (kin,)
    )
    there = Counter(content(documents.from_row(row), row["given"]) for row in rows)
    copies = set()
    for at, document in enumerate(found):
        if at not in pairs and there[key := content(document, document.id)]:
            there[key] -= 1
            copies.add(at)
    return copies


def _as_before(database: sqlite3.Connection, origin: str, found: Sequence[Document]) -> Sequence[Document]:
    """A text that was added line by line stays so, though the option is not given again."""
    if len(found) == 1 and size(database, origin) > 1:
        lines = [Document(text) for line in found[0].text.split("\n") if (text := line.strip())]
        marks = {entry.mark for entry in _entries(database, origin)[1] if not entry.title}
        if (
            len(lines) > 1
            and 2 * sum(_mark(line) in marks for line in lines) >= min(len(lines), len(marks)) > 0
        ):
            return lines
    return found


def _is_own_export(database: sqlite3.Connection, origin: str, document: Document) -> bool:
    """A spreadsheet holds only the start of a long text, and the document may have changed since."""
    if not isinstance(document, Exported):
        return False
    stored = database.execute(
        "SELECT origin, url, text FROM documents WHERE id = ? AND origin != ?", (document.id, origin)
    ).fetchone()
    if stored is None:
        return False
    text = stored["text"][: len(document.text)]
    is_same_page = document.url is not None and document.url == stored["url"]
    return is_same_page or text == document.text or likeness(text, document.text) >= REVISED
