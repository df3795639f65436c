"""Link the rows of a file to those of one known file, as far as the two are evidently the same."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from citu.importers.files.batch import Batch
from citu.importers.files.file import ReadSettings
from citu.importers.readers import READERS
from citu.importers.storing import first_readings
from citu.importers.storing.fingerprints import Row
from citu.importers.storing.known_files import KnownFile, KnownRows
from citu.importers.storing.plans import Plan
from citu.importers.storing.row_matching import EDITED, EQUAL, REREAD, TELLING, Matching
from citu.importers.texts.headlines import Text
from citu.model.dates import readings
from citu.model.document import Document
from citu.store import watching


def link_rows(
    plan: Plan, file: KnownFile, old: KnownRows, given: ReadSettings, is_succeeded: bool
) -> Iterator[tuple[int, int]]:
    """Link the rows that say what stored ones say, and give the pairs in which a row is a stored one edited."""
    batch, is_namesake = plan.batch, file.is_namesake(plan.batch.found)
    matching = _matching(plan, old, is_succeeded, given.date_order not in (None, file.answers.date_order))
    is_reread = file.digest == batch.found.digest and file.answers != batch.settings
    if is_reread and (is_succeeded or len(plan.rows) > 1):
        matching.pair_in_order()
    elif not matching.is_evident(same_name=is_namesake):
        for now, was in matching.telling() if is_namesake else ():
            plan.link(now, old, was, replaces=False)
        return iter(())
    _link_same_rows(plan, matching, old, given, is_succeeded)
    if is_succeeded and plan.file is None:
        plan.file, plan.answers = file, _filled(plan.answers, file.answers)
    return matching.pairs(EDITED) if is_succeeded else iter(())


class _Rows(Sequence[Row]):
    """Makes each row when it is asked for."""

    def __init__(self, documents: Sequence[Document], row_of: Callable[[Document], Row]) -> None:
        self._documents, self._row_of = documents, row_of
        self._row = lru_cache(maxsize=1)(lambda at: row_of(documents[at]))

    def __len__(self) -> int:
        return len(self._documents)

    def __iter__(self) -> Iterator[Row]:
        return map(self._row_of, self._documents)

    def __getitem__(self, at: Any) -> Any:
        return self._row(at)


def _matching(plan: Plan, old: KnownRows, is_succeeded: bool, may_swap_dates: bool) -> Matching:
    """Compare the rows without what only the file's name gave them: their source, and a lone text's title and date."""
    rows = plan.rows
    is_retitled = is_succeeded and len(rows) == len(old) == 1 and rows[0].title == plan.batch.found.file.stem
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

    return Matching(_Rows(old, row), _Rows(rows, row), may_swap_dates=may_swap_dates)


def _link_same_rows(
    plan: Plan, matching: Matching, old: KnownRows, given: ReadSettings, is_succeeded: bool
) -> None:
    """A copy may add cells to a document, but takes none away."""
    chosen = [role for role, _ in given.choices()]

    def is_corrected(now: int, was: int) -> bool:
        return any(getattr(old[was], role) != getattr(plan.rows[now], role) for role in chosen)

    for now, was in matching.pairs(EQUAL):
        watching.advance()
        replaces = bool(chosen) and is_corrected(now, was)
        if not matching.is_alike[now]:
            differing = matching.differing(now, was) - ({"date"} - matching.new[now].cells.keys())
            adds = not differing.isdisjoint(matching.new[now].cells)
            replaces |= adds or bool(differing and is_succeeded and old.is_own[was])
        plan.link(now, old, was, replaces=replaces)
    for now, was in matching.pairs(REREAD):
        watching.advance()
        before, row = old[was], plan.rows[now]
        other_column = before.text != row.text and before.columns.keys() != row.columns.keys()
        if other_column and not plan.answers.text_column:
            plan.answers = replace(plan.answers, text_column=_joined_columns(before.text, row, plan.batch))
        loses_date = bool(before.date and not row.date)
        if loses_date and not plan.answers.date_order:
            written = readings(matching.new[now].cells.get("date", ""))
            orders = [order for order, date in written.items() if date == before.date]
            plan.answers = replace(plan.answers, date_order=orders[0] if len(orders) == 1 else None)
        keeps = not given.text_column and (other_column or (loses_date and before.text == row.text))
        plan.link(now, old, was, replaces=not keeps or is_corrected(now, was))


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


def supersede(plan: Plan, file: KnownFile, old: KnownRows, whole: str, is_succeeded: bool) -> bool:
    """Let the file's documents take the place of what format 1 made of it, if that is what `old` holds."""
    if not isinstance(plan.rows[0], Text):
        raw = first_readings.raw_rows(old, whole)
        plan.joined += raw
        is_same = bool(raw)
    elif is_same := len(old) == 1 and bool(old[0].title) and not plan.links:
        before = old[0].text
        is_same = (
            (is_succeeded or len(whole) >= TELLING)
            and first_readings.is_read_better(before, whole, plan.batch.found.file)
        ) or (is_succeeded and Matching([Row(before, {})], [Row(whole, {})]).is_evident(same_name=True))
        if is_same:
            plan.link(0, old, 0, replaces=is_succeeded or plan.rows[0].text != before)
    if is_same and is_succeeded:
        plan.file = plan.file or file
    return is_same


def is_cut_otherwise(plan: Plan, file: KnownFile, old: KnownRows, given: ReadSettings) -> bool:
    """Settle the plan if one of the two files is a text, and the other the same text line by line."""
    if not (plan.rows and old and plan.batch.found.file.suffix == ".txt"):
        return False
    if plan.batch.settings.lines and len(old) == 1 and old[0].title:
        lines = set(first_readings.lines(old[0].text))
        if 2 * len(lines.intersection(row.text for row in plan.rows)) > len(lines):
            plan.file = file
            plan.link(0, old, 0, replaces=True)
            return True
    elif len(plan.rows) == 1 and plan.rows[0].title and not any(said.title or said.columns for said in old):
        lines = set(first_readings.lines(first_readings.whole_text(plan.batch)))
        parts = [was for was, said in enumerate(old) if said.text in lines]
        if 2 * len(parts) <= min(len(old), len(lines)):
            return False
        if given.lines is None:
            plan.answers = replace(plan.answers, lines=True)
        elif own := [was for was in parts if old.is_own[was]]:
            plan.file, plan.joined = file, [old.numbers[was] for was in own[1:]]
            plan.link(0, old, own[0], replaces=True)
        return True
    return False
