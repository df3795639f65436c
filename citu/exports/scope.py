"""The part of a project that an export holds."""

from collections import Counter
from collections.abc import Iterator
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
from citu.model.views import Record, Region
from citu.store import watching
from extraction.folding import fold

if TYPE_CHECKING:  # it loads NumPy
    from citu.atlas.selected import Selected


class ExportScope:
    def __init__(self, atlas: Atlas, selection: Selection, language: Language | None) -> None:
        self.language = language or terminal_language()
        self.has_chinese_headings = language == "zh"
        """Only on request: programs read the tables of a command or a script, on any system."""
        self.selection, self.selected = selection, atlas.select(selection)
        self.numbers = self.selected.numbers()
        """The selected documents or passages, reprints included."""
        self.atlas = atlas = atlas.keeping_to(self.numbers)
        self.size = self.selected.count.documents - self.selected.count.unmapped
        """The selected documents on the map, without reprints."""
        self._tree = atlas.tree
        self._paths: dict[int | None, list[Region]] = {}

    def mapped(self) -> Atlas:
        """Give the map, for the formats that show it."""
        if not len(self.selected.on_map().rows):
            raise UserError("export.not_mapped")
        return self.atlas

    def records(self, step: int = 1) -> Iterator[Record]:
        """Read the selected documents or passages, or every so many of them."""
        return self.atlas.records(self.numbers[::step])

    def documents(self) -> Iterator[Record]:
        """Read whole documents, each with those of its passages that are selected.

        An excluded passage is blanked in the text, so that the others stay where they are.
        """
        if self.atlas.unit == "document":
            yield from self.records()
            return
        chosen, present = set(self.numbers), set(self.selected.contents.number.tolist())
        numbers = self.selected.documents()
        for whole in watching.counted(self.atlas.records(numbers), len(numbers)):
            pieces, done = list[str](), 0
            for passage in whole.passages:
                if passage.number not in present and passage.text:
                    pieces += whole.document.text[done : passage.start], "…".ljust(len(passage.text))
                    done = passage.end
            document = replace(whole.document, text="".join([*pieces, whole.document.text[done:]]))
            yield replace(
                whole, document=document, passages=tuple(p for p in whole.passages if p.number in chosen)
            )

    def trim_labels(self) -> None:
        """Take from the regions each phrase that no selected text holds."""
        if self.selection == Selection():
            return
        deepest = set(self.selected.contents.region[self.selected.rows].tolist())
        regions = self.atlas.regions_with(list({id for one in deepest for id in self._tree.lineage(one)}))
        unheld = {item.phrase for region in regions for item in region.evidence}
        texts = ("\n".join([one.full_text, *one.document.keywords]) for one in self.records())
        keys = set(map(fold, unheld))
        for held in PhraseCounter(keys, self.atlas.aliases).held_by(texts) if unheld else ():
            keys -= held
            if not keys:
                break
        self.atlas = self.atlas.keeping_to(self.numbers, [text for text in unheld if fold(text) in keys])

    def path(self, region: int | None) -> list[Region]:
        """List the regions from the top level down to this one."""
        if region not in self._paths:
            lineage = self._tree.lineage(region)
            above = self.path(lineage[-2]) if lineage[1:] else []
            self._paths[region] = [*above, *self.atlas.regions_with(lineage[-1:])]
        return self._paths[region]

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
