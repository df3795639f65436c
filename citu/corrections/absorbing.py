"""The edits that a build takes in before it looks for phrases: exclusions and added phrases."""

import sqlite3
from dataclasses import dataclass, replace
from itertools import compress

from citu.corrections import edits
from citu.model.settings import BuildSettings
from citu.store.documents import read_texts
from extraction.folding import fold
from extraction.settings import ExtractionSettings


@dataclass(frozen=True)
class Absorbed:
    numbers: list[int]
    """Of the edits."""
    excluded: set[int]
    phrases: list[str]

    @classmethod
    def read(cls, database: sqlite3.Connection) -> "Absorbed":
        numbers, excluded = [], set[int]()
        added: dict[str, edits.Edit] = {}
        for edit in edits.read_all(database):
            if edit.kind == "add_phrase":
                added[fold(edit.words[0])] = edit
            elif documents := edits.excluded_by(database, edit):
                numbers.append(edit.number)
                excluded.update(documents)
        numbers += [edit.number for edit in added.values()]
        return cls(numbers, excluded, [edit.words[0] for edit in added.values()])

    def read_texts(self, database: sqlite3.Connection) -> tuple[list[int], list[str], list[str]]:
        """As `documents.read_texts`, without the excluded."""
        numbers, digests, texts = read_texts(database)
        self.excluded.intersection_update(numbers)
        kept = [number not in self.excluded for number in numbers]
        return list(compress(numbers, kept)), list(compress(digests, kept)), list(compress(texts, kept))

    def extraction(self, settings: BuildSettings) -> ExtractionSettings:
        return replace(settings.extraction(), keep=[*settings.keep, *self.phrases])

    def write(self, draft: sqlite3.Connection) -> None:
        draft.executemany("INSERT INTO absorbed VALUES (?)", zip(self.numbers))
        draft.executemany("INSERT INTO excluded VALUES (?)", zip(sorted(self.excluded)))
