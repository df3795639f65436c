"""What adding files did, and what the user should know or answer."""

from dataclasses import dataclass

from citu.importers.files.problems import Loss, Problem, Question
from citu.model.messages import Message

NAMES_SHOWN, NAME_LENGTH = 40, 60


@dataclass(frozen=True)
class Remark:
    file: str
    member: str
    """The path within the file, if that is an archive."""
    problem: Problem

    @property
    def cause(self) -> Message:
        """Say what is wrong, for a reader who knows the file and is offered the answers."""
        return (self.problem.at(self.member) if self.member else self.problem).cause

    @property
    def message(self) -> Message:
        """Name the file, the cause and the options that answer its question."""
        cause = self.cause
        if question := self.problem.question:
            member = Message("files.for_member", member=self.member) if self.member else ""
            cause = Message("files.with_remedy", cause=cause, remedy=_remedy(question), member=member)
        return Message("files.at", place=self.file, cause=cause)


@dataclass(frozen=True)
class AddReport:
    added: int
    changed: int
    unchanged: int
    remarks: tuple[Remark, ...] = ()

    @property
    def problems(self) -> tuple[Message, ...]:
        """Name each file or row that was left out, and why."""
        return self._messages("all")

    @property
    def undated(self) -> tuple[Message, ...]:
        """Name each row that went in without its date, and why."""
        return self._messages("date")

    @property
    def advice(self) -> tuple[Message, ...]:
        return self._messages("nothing")

    @property
    def columns_taken(self) -> tuple[Message, ...]:
        """Name the text, title and date of each table that left no doubt. The others' are in `advice`."""
        routine = (remark for remark in self.remarks if remark.problem.is_routine)
        return tuple(Message("files.at", place=remark.file, cause=remark.cause) for remark in routine)

    def losing(self, loss: Loss) -> list[Remark]:
        return [r for r in self.remarks if r.problem.loss == loss and not r.problem.is_routine]

    def count(self, loss: Loss) -> int:
        """Count the files and rows that lost this, with those that were too many to name."""
        return sum(remark.problem.count for remark in self.losing(loss))

    def _messages(self, loss: Loss) -> tuple[Message, ...]:
        return tuple(remark.message for remark in self.losing(loss))


def _remedy(question: Question) -> Message:
    options = question.options
    if question.about in ("text_column", "columns"):
        names = [name[:NAME_LENGTH] for name in options[:NAMES_SHOWN]] + ["…"] * (len(options) > NAMES_SHOWN)
        return Message("columns.choose" if question.taken else "files.choose_column", columns=names)
    if question.about == "date_order":
        return Message("files.choose_order", orders=options[:-1], last=options[-1])
    return Message("files.choose_lines") if "lines" in options else Message("files.choose_whole")
