"""Merge what a file holds into the project: plan which stored document each row is, and then store the rows."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from citu.importers.files import limits
from citu.importers.files.batch import Batch
from citu.importers.files.file import ReadSettings
from citu.importers.readers import READERS
from citu.importers.storing import first_readings, known_files
from citu.importers.storing.known_files import KnownFile, KnownRow
from citu.importers.storing.row_matching import TELLING, Matching, Row
from citu.importers.tables.own_exports import Exported
from citu.importers.texts.headlines import Text
from citu.model.dates import readings
from citu.model.document import Document
from citu.store import documents


class Link(NamedTuple):
    row: KnownRow
    replaces: bool


@dataclass
class Plan:
    batch: Batch
    answers: ReadSettings
    """How the stored rows show that the file was read. If the batch was read otherwise, it is to be read again."""
    rows: list[Document] = field(default_factory=list)
    """Those to store. The batch's others are there as they are."""
    file: KnownFile | None = None
    """The known file that this is a later state of."""
    links: dict[int, Link] = field(default_factory=dict)
    """Index in `rows` → the stored row that it is."""
    linked: set[int] = field(default_factory=set)
    """The numbers of those rows' documents."""
    joined: list[int] = field(default_factory=list)
    """The documents that the first row keeps as earlier versions: a text's other lines, or a catalogue's raw tags."""
    redates: bool = False
    """Whether the user has just chosen the date's column. Only then may a document lose its date."""

    def link(self, at: int, row: KnownRow, *, replaces: bool) -> None:
        if at not in self.links and row.number not in self.linked:
            self.links[at] = Link(row, replaces)
            self.linked.add(row.number)


def plan(database: sqlite3.Connection, batch: Batch, given: ReadSettings) -> Plan:
    """Find the stored document that each row is. `given` holds the answers that the user has just given."""
    found = batch.found
    rows = [row for row in batch.documents if not _is_own_export(database, row)]
    marks = [known_files.mark(row) for row in rows]
    whole = first_readings.whole_text(batch)
    lines = _line_marks(batch, whole)
    result, edits = Plan(batch, batch.settings, rows, redates=given.date_column is not None), []
    for file in known_files.candidates(database, found, {*marks, *lines}):
        is_namesake, is_identical = file.is_namesake(found), file.digest == found.digest
        held = known_files.marks(database, file)
        if (
            is_identical
            and file.place == found.place
            and file.answers == batch.settings
            and len(held) >= len(rows)
        ):
            return Plan(batch, batch.settings)
        wanted = lines.union(mark for at, mark in enumerate(marks) if at not in result.links)
        if not (is_namesake or is_identical or (whole and file.may_be_moved(found))) and wanted.isdisjoint(
            held
        ):
            continue
        is_succeeded = is_namesake or file.is_gone()
        old = known_files.rows(database, file)
        if whole and not file.digest and _supersede(result, file, old, whole, is_succeeded):
            continue
        if (
            not result.links
            and (is_succeeded or is_identical)
            and _is_cut_otherwise(result, file, old, given)
        ):
            return result
        if not rows or not old:
            continue
        matching = _matching(
            batch, rows, old, is_succeeded, given.date_order not in (None, file.answers.date_order)
        )
        if is_identical and file.answers != batch.settings and (is_succeeded or len(rows) > 1):
            _pair_in_order(matching)
        elif not matching.is_evident(same_name=is_namesake):
            for now, was in matching.telling().items() if is_namesake else ():
                result.link(now, old[was], replaces=False)
            continue
        _link_same_rows(result, matching, old, given, is_succeeded)
        if is_succeeded:
            edits += [(now, old[was]) for now, was in matching.edited.items() if old[was].is_own]
            if result.file is None:
                result.file, result.answers = file, _filled(result.answers, file.answers)
    for now, row in edits:  # last, as another file may have the row unedited
        result.link(now, row, replaces=True)
    return result


def store(database: sqlite3.Connection, plan: Plan, held: int) -> Counter[str]:
    """Carry out a plan in a project that holds so many documents, and count the rows by what became of them."""
    batch, found = plan.batch, plan.batch.found
    if excess := limits.corpus_problem(held + len(plan.rows) - len(plan.links)):
        batch.problems.append(excess)
        return Counter()
    changes = Counter(unchanged=len(batch.documents) - len(plan.rows))
    newest = database.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = 'documents'").fetchone()[0]
    name = PurePosixPath(found.file.name).name
    listed: list[tuple[int, Document, str | None]] = []
    for at, row in enumerate(plan.rows):
        link = plan.links.get(at)
        if link and not link.replaces:
            changes["unchanged"] += 1
            listed.append((link.row.number, row, link.row.digest))
            continue
        document = replace(
            row, id=row.id or f"{known_files.mark(row) % 2**64:016x}", source=row.source or name
        )
        origin, key = found.place, f"{newest or 0}+{at}"
        if link:
            origin, key = documents.address(database, link.row.number)
            document = replace(document, date=row.date if plan.redates else row.date or link.row.said.date)
        number, change = documents.put(database, origin, key, document)
        changes[change] += 1
        listed.append((number, row, None))
    for number in plan.joined:
        known_files.forget(database, number)
        documents.fold(database, number, into=listed[0][0])
    if listed:
        known_files.remember(database, plan.file and plan.file.number, found, batch.settings, listed)
    return changes


def _matching(
    batch: Batch, rows: list[Document], old: list[KnownRow], is_succeeded: bool, may_swap_dates: bool
) -> Matching:
    """Compare the rows without what only the file's name gave them: their source, and a lone text's title and date."""
    is_retitled = is_succeeded and len(rows) == len(old) == 1 and rows[0].title == batch.found.file.stem
    is_text = len(old) == 1 and isinstance(rows[0], Text)
    suffixes = tuple(READERS)

    def row(document: Document) -> Row:
        found = Row.of(document)
        if document.source.lower().endswith(suffixes):
            del found.cells["source"]
        if is_retitled:
            found.cells.pop("title", None)
        if is_text:
            found.cells.pop("date", None)
        if is_text and is_succeeded and "title" in found.cells:  # a headline is edited as any line is
            return Row(f"{found.cells.pop('title')}\n{found.text}", found.cells)
        return found

    return Matching([row(was.said) for was in old], list(map(row, rows)), may_swap_dates=may_swap_dates)


def _pair_in_order(matching: Matching) -> None:
    """Pair what is left of the very same bytes read with other answers, where no row has come or gone."""
    pairs = matching.equal | matching.reread
    taken = set(pairs.values())
    old = [was for was in range(len(matching.old)) if was not in taken]
    new = [now for now in range(len(matching.new)) if now not in pairs]
    if len(old) == len(new):
        matching.reread |= dict(zip(new, old, strict=True))


def _link_same_rows(
    plan: Plan, matching: Matching, old: list[KnownRow], given: ReadSettings, is_succeeded: bool
) -> None:
    """Link the rows that say what stored ones say. A copy may add cells to a document, but takes none away."""

    def is_corrected(now: int, was: int) -> bool:
        before, row = old[was].said, plan.rows[now]
        return any(getattr(before, role) != getattr(row, role) for role, _ in given.choices())

    for now, was in matching.equal.items():
        differing = matching.differing(now, was) - ({"date"} - matching.new[now].cells.keys())
        adds = not differing.isdisjoint(matching.new[now].cells)
        drops = bool(differing) and is_succeeded and old[was].is_own
        plan.link(now, old[was], replaces=adds or drops or is_corrected(now, was))
    for now, was in matching.reread.items():
        before, row = old[was].said, plan.rows[now]
        other_column = before.text != row.text and before.columns.keys() != row.columns.keys()
        if other_column and not plan.answers.text_column:
            plan.answers = replace(plan.answers, text_column=_joined_columns(before.text, row, plan.batch))
        loses_date = bool(before.date and not row.date)
        if loses_date and not plan.answers.date_order:
            written = readings(matching.new[now].cells.get("date", ""))
            orders = [order for order, date in written.items() if date == before.date]
            plan.answers = replace(plan.answers, date_order=orders[0] if len(orders) == 1 else None)
        keeps = not given.text_column and (other_column or (loses_date and before.text == row.text))
        plan.link(now, old[was], replaces=not keeps or is_corrected(now, was))


def _joined_columns(text: str, row: Document, batch: Batch) -> tuple[str, ...]:
    """Name the columns of a row that make up a stored text, if any do."""
    taken = (problem.question.taken for problem in batch.problems if problem.question)
    cells = {**dict.fromkeys(next(filter(None, taken), {}).get("text", ()), row.text), **row.columns}
    places = {name: f"\n{text}\n".find(f"\n{cell}\n") for name, cell in cells.items()}
    names = sorted((name for name in cells if places[name] >= 0), key=places.__getitem__)
    return tuple(names) if "\n".join(cells[name] for name in names) == text else ()


def _filled(answers: ReadSettings, earlier: ReadSettings) -> ReadSettings:
    return replace(
        answers,
        text_column=answers.text_column or earlier.text_column,
        date_order=answers.date_order or earlier.date_order,
        chosen_before=tuple(dict.fromkeys(answers.chosen_before + earlier.chosen_before)),
    )


def _lines(text: str) -> list[str]:
    return [line for written in text.split("\n") if (line := written.strip())]


def _line_marks(batch: Batch, whole: str) -> set[int]:
    """Mark a text and its first lines, to find a file that was stored with its headline, or line by line."""
    lines = _lines(whole)[:1000] if batch.found.file.suffix == ".txt" else []
    return {known_files.mark(Document(text)) for text in [whole, *lines] if text}


def _supersede(plan: Plan, file: KnownFile, old: list[KnownRow], whole: str, is_succeeded: bool) -> bool:
    """Let the file's documents take the place of what format 1 made of it, if that is what `old` holds."""
    if not isinstance(plan.rows[0], Text):
        raw = first_readings.raw_rows(old, whole)
        plan.joined += [was.number for was in raw]
        is_same = bool(raw)
    elif is_same := len(old) == 1 and bool(old[0].said.title) and not plan.links:
        before = old[0].said.text
        is_same = (
            (is_succeeded or len(whole) >= TELLING)
            and first_readings.is_read_better(before, whole, plan.batch.found.file)
        ) or (is_succeeded and Matching([Row(before, {})], [Row(whole, {})]).is_evident(same_name=True))
        if is_same:
            plan.link(0, old[0], replaces=is_succeeded or plan.rows[0].text != before)
    if is_same and is_succeeded:
        plan.file = plan.file or file
    return is_same


def _is_cut_otherwise(plan: Plan, file: KnownFile, old: list[KnownRow], given: ReadSettings) -> bool:
    """Settle the plan if one of the two files is a text, and the other the same text line by line."""
    if not (plan.rows and old and plan.batch.found.file.suffix == ".txt"):
        return False
    if plan.batch.settings.lines and len(old) == 1 and old[0].said.title:
        lines = set(_lines(old[0].said.text))
        if 2 * len(lines & {row.text for row in plan.rows}) > len(lines):
            plan.file = file
            plan.link(0, old[0], replaces=True)
            return True
    elif (
        len(plan.rows) == 1
        and plan.rows[0].title
        and not any(was.said.title or was.said.columns for was in old)
    ):
        lines = set(_lines(first_readings.whole_text(plan.batch)))
        parts = [was for was in old if was.said.text in lines]
        if 2 * len(parts) <= min(len(old), len(lines)):
            return False
        if given.lines is None:
            plan.answers = replace(plan.answers, lines=True)
        elif own := [was for was in parts if was.is_own]:
            plan.file, plan.joined = file, [was.number for was in own[1:]]
            plan.link(0, own[0], replaces=True)
        return True
    return False


def _is_own_export(database: sqlite3.Connection, row: Document) -> bool:
    """Tell whether an exported row is a document of this project, now or before. A cell cuts a long text short."""
    if not isinstance(row, Exported):
        return False
    texts = database.execute(
        """SELECT title, text FROM documents WHERE id = ?1
           UNION ALL SELECT v.title, v.text FROM versions AS v
           JOIN documents ON documents.number = document WHERE id = ?1""",
        (row.id,),
    )
    start = row.text.removesuffix("…")
    return any(text.startswith(start) if start else title == row.title for title, text in texts)
