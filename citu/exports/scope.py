"""The part of a project that an export holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from citu.atlas import Atlas
from citu.atlas.text.counting import PhraseCounter
from citu.model.errors import UserError
from citu.model.languages import Language, terminal_language
from citu.model.lists import column_label
from citu.model.messages import Message
from citu.model.query import Query
from citu.model.selection import Selection
from citu.model.settings import Progress
from citu.model.views import Record, Region

if TYPE_CHECKING:  # it loads NumPy
    from citu.atlas.selected import Selected

_REPORT_EVERY = 200


class ExportScope:
    def __init__(
        self, atlas: Atlas, selection: Selection, progress: Progress, language: Language | None
    ) -> None:
        self.language = language or terminal_language()
        self.has_chinese_headings = language == "zh"
        """Only on request: programs read the tables of a command or a script, on any system."""
        self.selection, self.selected = selection, atlas.select(selection)
        self.numbers = self.selected.numbers()
        """The selected documents or passages, reprints included."""
        self.atlas = atlas = atlas.keeping_to(self.numbers)
        self.size = self.selected.count.documents - self.selected.count.unmapped
        """The selected documents on the map, without reprints."""
        self._progress, self._tree = progress, atlas.tree
        self._regions = {region.id: region for region in atlas.regions}

    def mapped(self) -> Atlas:
        """Give the map, for the formats that show it."""
        if not len(self.selected.on_map().rows):
            raise UserError("export.not_mapped")
        return self.atlas

    def records(self, step: int = 1) -> Iterator[Record]:
        """Read the selected documents or passages, or every so many of them, and report the progress."""
        return self._read(self.numbers[::step])

    def documents(self) -> Iterator[Record]:
        """Read whole documents, each with those of its passages that are selected."""
        if self.atlas.unit == "document":
            return self.records()
        chosen = set(self.numbers)
        return (
            replace(whole, passages=tuple(passage for passage in whole.passages if passage.number in chosen))
            for whole in self._read(self.selected.documents())
        )

    def _read(self, numbers: Sequence[int]) -> Iterator[Record]:
        for done, record in enumerate(self.atlas.records(numbers)):
            if done % _REPORT_EVERY == 0:
                self.advance(done / len(numbers))
            yield record

    def trim_labels(self) -> None:
        """Take from the labels each phrase that no selected text holds."""
        if self.selection == Selection():
            return
        unheld = {phrase for id in self.sizes for phrase in self._regions[id].label_phrases}
        counter = PhraseCounter(unheld, self.atlas.aliases)
        for record in self.atlas.records(self.numbers if unheld else []):
            unheld -= counter.count("\n".join([record.full_text, *record.document.keywords])).keys()
            if not unheld:
                break
        self.atlas = self.atlas.keeping_to(self.numbers, unheld)
        self._regions = {region.id: region for region in self.atlas.regions}

    def advance(self, share: float) -> None:
        """Report the progress. A cancelled export ends here."""
        self._progress(Message("export.writing"), share)

    def path(self, region: int | None) -> list[Region]:
        """List the regions from the top level down to this one."""
        return [self._regions[id] for id in self._tree.lineage(region)]

    @cached_property
    def sizes(self) -> Counter[int]:
        """Region → its selected documents, for each region at any level that has some."""
        return self.selected.by_region()

    @cached_property
    def themes(self) -> dict[str, "Selected"]:
        """The name of each of the user's themes → its part of the selection."""
        finds = self.selected.contents.finds
        return {
            name: self.selected.where(finds(Query.parse(query)))
            for name, query in self.atlas.themes().items()
        }

    def themes_of(self, record: Record) -> list[str]:
        """List the themes of a passage, or those of any selected part of a document."""
        return [name for name, numbers in self._themed.items() if record.number in numbers]

    @cached_property
    def _themed(self) -> dict[str, set[int]]:
        return {name: {*part.numbers(), *part.documents()} for name, part in self.themes.items()}

    def terms(self) -> list[str]:
        """Describe the selection, for a caption in any language."""
        chosen = self.selection
        terms = [
            " › ".join(region.label for region in self.path(chosen.region)),
            chosen.query and f"“{chosen.query}”",
            *chosen.themes,
            f"∉ {', '.join(self.atlas.themes())}" if chosen.unthemed else "",
            ", ".join(chosen.sources),
            f"{chosen.since or '…'} – {chosen.until or '…'}" if chosen.since or chosen.until else "",
            *(f"{self._column(name)} = {', '.join(values)}" for name, values in chosen.columns.items()),
        ]
        return [term for term in terms if term]

    def _column(self, name: str) -> str:
        label = column_label(name)
        return label.worded(self.language) if isinstance(label, Message) else label
