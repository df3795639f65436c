"""Gather what a model is to be told of each region, get the user's consent, and ask region by region."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from citu.atlas import Atlas
from citu.model.edits import ModelAnswer
from citu.model.errors import UserError
from citu.model.languages import Language, terminal_language
from citu.model.messages import Message
from citu.model.selection import Selection
from citu.model.settings import Progress
from citu.model.views import Record, Region
from citu.naming import wording
from citu.naming.server import ChatServer, NoAnswerError
from extraction.folding import fold

PHRASES, PASSAGES, PASSAGE_LENGTH = 10, 5, 200
"""Of each region. They fit the 2,048 tokens that a local server may allow."""
FAILURES_IN_A_ROW = 3
"""After so many, no more texts are sent to a server that does nothing with them."""

Consent = bool | Callable[[Message], bool]
"""Whether texts may go to another computer, or a function that is told what would go where, and decides."""
Keep = Callable[[Mapping[int, ModelAnswer], int], object]
"""Stores the answers about the regions of a drawing, as a correction."""


@dataclass(frozen=True)
class NamingReport:
    named: dict[int, ModelAnswer]
    """Region → what the model said of it."""
    failed: dict[int, Message]
    """Region → why it has no answer."""
    problem: Message | None
    """Why the remaining regions were not asked about."""
    asked: int
    """The regions that were to be named."""

    def message(self) -> Message:
        if len(self.named) == self.asked:
            return Message("naming.done", regions=self.asked)
        cause = self.problem or next(iter(self.failed.values()))
        return Message("naming.partly_done", named=len(self.named), regions=self.asked, cause=cause)


@dataclass(frozen=True)
class _Question:
    region: Region
    phrases: list[str]
    records: list[Record]
    sources: list[int]
    """The records' numbers, and for each phrase that of a text which holds it."""

    @property
    def passages(self) -> list[str]:
        return [" ".join(record.full_text.split())[:PASSAGE_LENGTH] for record in self.records]


class Naming:
    """The questions about the top level, or about the selected region's parts. Making it sends nothing."""

    def __init__(self, atlas: Atlas, server: ChatServer, selection: Selection, keep: Keep) -> None:
        self._server, self._drawing, self._keep = server, atlas.drawing, keep
        selected = atlas.select(selection)
        sizes = selected.by_region()
        parts = atlas.regions_with(atlas.tree.parts(selection.region))
        # A model would make up a topic for a remainder, which has none.
        regions = [part for part in parts if sizes[part.id] and not part.remainder]
        if not regions:
            raise UserError("naming.no_match")
        self._questions = [
            _question(region, list(atlas.records(atlas.typical(selected, region.id, 10 * PASSAGES))))
            for region in regions
        ]

    @property
    def needs_consent(self) -> bool:
        return not self._server.is_local

    def notice(self) -> Message:
        """Say what will be sent, and where."""
        passages = [text for question in self._questions for text in question.passages]
        return Message(
            "naming.notice_remote" if self.needs_consent else "naming.notice_local",
            place=self._server.place,
            model=self._server.model,
            regions=len(self._questions),
            passages=len(passages),
            characters=sum(map(len, passages)),
        )

    def ask(
        self,
        *,
        consent: Consent = False,
        language: Language | None = None,
        progress: Progress = lambda *_: None,
    ) -> NamingReport:
        """Ask about each region, and store the answers as one correction. What precedes a failure is kept."""
        if self.needs_consent and (consent(self.notice()) if callable(consent) else consent) is not True:
            raise UserError("naming.no_consent", place=self._server.place)
        named: dict[int, ModelAnswer] = {}
        failed: dict[int, Message] = {}
        problem, in_a_row, regions = None, 0, len(self._questions)
        for done, question in enumerate(self._questions):
            waiting = partial(
                progress, Message("naming.asking", number=done + 1, regions=regions), done / regions
            )
            waiting()
            try:
                named[question.region.id], in_a_row = (
                    self._answer(question, language or terminal_language(), waiting),
                    0,
                )
            except UserError as error:
                failed[question.region.id], in_a_row = error.message, in_a_row + 1
                if in_a_row == FAILURES_IN_A_ROW or not isinstance(error, NoAnswerError):
                    problem = error.message
                    break
        if not named:
            raise UserError(problem or next(iter(failed.values())))
        progress(Message("naming.storing"), 1.0)
        self._keep(named, self._drawing)
        return NamingReport(named, failed, problem, regions)

    def _answer(self, question: _Question, language: Language, waiting: Callable[[], None]) -> ModelAnswer:
        words = wording.question(question.phrases, question.passages, language)
        answer = wording.read_answer(self._server.ask(words, wording.SCHEMA, waiting), len(question.records))
        cited = [question.records[index].number for index in answer.cited]
        return ModelAnswer(self._server.model, answer.name, answer.summary, cited, question.sources)


def _question(region: Region, typical: Sequence[Record]) -> _Question:
    """Leave out a phrase that none of the typical texts holds, as it may come from outside the selection."""
    records = _varied(typical)
    texts = [(record.number, fold("\n".join([record.full_text, *record.keyphrases]))) for record in records]
    holders = {
        item.phrase: holder
        for item in region.evidence[:PHRASES]
        if (holder := next((number for number, text in texts if fold(item.phrase) in text), None)) is not None
    }
    sources = {*holders.values(), *(record.number for record in records[:PASSAGES])}
    return _Question(region, list(holders), records[:PASSAGES], sorted(sources))


def _varied(records: Sequence[Record]) -> list[Record]:
    """Put each document's most typical passage before any second one."""
    by_document: dict[str, list[Record]] = {}
    for record in records:
        by_document.setdefault(record.document.id, []).append(record)
    return [record for turn in zip_longest(*by_document.values()) for record in turn if record]
