"""Read each file with the answers that are meant for it: those given now, and else those given before."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from citu.importers.archives import unpacking
from citu.importers.files.batch import Batch, Found
from citu.importers.files.file import ReadSettings
from citu.importers.files.problems import Problem, Question
from citu.importers.reading_ahead import ReadingAhead
from citu.importers.tables.columns import meant, named
from citu.importers.walking import read_batch, unpack
from citu.model.messages import Message
from citu.store import watching

Recall = Callable[[Found], ReadSettings]
_UNANSWERED: dict[str, Any] = {"text_column": ()} | dict.fromkeys(
    ("lines", "date_order", "title_column", "date_column")
)


def read_all(
    files: Iterable[Found | Batch], given: ReadSettings, recall: Recall, ahead: ReadingAhead
) -> Iterator[tuple[Batch, ReadSettings]]:
    """Read the files and the members of archives. Each comes with its own share of the given answers."""
    for outer in files:
        if isinstance(outer, Batch):
            yield outer, given
            continue
        shares = _shares(outer, given, recall) if outer.file.suffix in unpacking.SUFFIXES else None
        for found in [outer] if shares is None else ahead.over(unpack(outer)):
            if isinstance(found, Found):
                own = (
                    replace(given, member=None) if shares is None else shares.get(found.place, ReadSettings())
                )
                with found.file.stage("reading"):
                    batch = read_answered(found, own, recall(found))
                yield batch, own
            else:
                if given.member and not shares:
                    found.problems.append(Problem(Message("files.no_member", member=given.member)))
                yield found, ReadSettings()


def read_answered(found: Found, given: ReadSettings, earlier: ReadSettings) -> Batch:
    """Read a file. An earlier answer holds only where it fits, as another file may have taken the name."""
    lines = (earlier.lines if given.lines is None else given.lines) if found.file.suffix == ".txt" else None
    settings = replace(
        given,
        text_column=given.text_column or earlier.text_column,
        lines=lines,
        chosen_before=tuple(dict.fromkeys(given.choices() + earlier.chosen_before)),
    )
    batch = read_batch(found, settings)
    if batch.documents and (kept := _still_needed(batch, earlier)):
        batch = read_batch(found, settings := replace(settings, text_column=settings.text_column + kept))
    if settings.text_column != given.text_column and not batch.documents:
        batch = read_batch(found, settings := replace(settings, text_column=()))
    if earlier.date_order and not given.date_order and (doubt := batch.question("date_order")):
        batch = read_batch(found, replace(settings, date_order=earlier.date_order))
        _say_recalled(batch, Message("files.order_as_before", order=earlier.date_order), doubt)
    if lines and given.lines is None:
        _say_recalled(batch, Message("files.lines_as_before"), Question("lines", ("whole",)))
    elif settings.text_column != given.text_column:
        batch.problems[:] = map(_as_before, batch.problems)
    return batch


def _as_before(problem: Problem) -> Problem:
    """Make advice of the account of a table whose text column was remembered."""
    if not (problem.is_routine and problem.question and problem.question.about == "text_column"):
        return problem
    return replace(problem, cause=Message("columns.as_before", taken=problem.cause), is_routine=False)


def _still_needed(batch: Batch, earlier: ReadSettings) -> tuple[str, ...]:
    """Give the columns chosen before for those sheets of a workbook that the new answer leaves unread."""
    unread = [p.question.options for p in batch.problems if p.question and p.loss == "all"]
    wishes = (wish for wish in earlier.text_column if wish not in batch.settings.text_column)
    return tuple(wish for wish in wishes if any(named(names, [wish]) for names in unread))


def _say_recalled(batch: Batch, cause: Message, question: Question | None) -> None:
    batch.problems.append(Problem(cause, loss="nothing", question=question))


def _shares(archive: Found, given: ReadSettings, recall: Recall) -> dict[str, ReadSettings]:
    """Find the members that the answers are for: place → its answers.

    Unless a member is named, an answer goes to those that have its question open, else to those that
    asked it before, and only else to all.
    """
    answers = {
        about: value for about, none in _UNANSWERED.items() if (value := getattr(given, about)) != none
    }
    if not (answers or given.member):
        return {}
    members = (found for found in unpack(archive) if isinstance(found, Found))
    if given.member:
        wanted = given.member.replace("\\", "/")
        return {found.place: ReadSettings(**answers) for found in members if found.member == wanted}
    claims = {}
    for found in members:
        with watching.stage(None, 0, 0):
            batch = read_answered(found, ReadSettings(), recall(found))
        claims[found.place] = {about: _claim(batch, about, given) for about in answers}
    best = {about: max((claim[about] for claim in claims.values()), default=0) for about in answers}
    return {
        place: ReadSettings(**{about: answers[about] for about in answers if claim[about] == best[about]})
        for place, claim in claims.items()
    }


def _claim(batch: Batch, about: str, given: ReadSettings) -> int:
    """Rank a member's claim to an answer: 2 if it waits for it, 1 if it could use it, and else 0."""
    if about in ("title_column", "date_column"):
        tables = (p.question for p in batch.problems if p.question and p.question.rows)
        return int(any(meant(table.options, getattr(given, about)) is not None for table in tables))
    question = batch.question(about)
    if question and about == "text_column" and not named(question.options, given.text_column):
        return 0
    is_answered = getattr(batch.settings, about) != _UNANSWERED[about]
    if question and not is_answered and not (about == "text_column" and batch.documents):
        return 2
    return int(bool(question) or is_answered)
