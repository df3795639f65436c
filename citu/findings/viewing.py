"""The views of a selection by its columns, its mentions, its phrases and its cells, as `project.views` offers them."""

from collections.abc import Callable
from dataclasses import dataclass

from citu.atlas import Atlas
from citu.atlas.columns import Column
from citu.findings import mentions
from citu.findings.cells import Cells, cell_entries, cells
from citu.findings.colouring import Colouring, colouring
from citu.findings.leading import Leading, leading_values
from citu.findings.network import Network, network
from citu.findings.phrase_list import LISTED, PhraseList, phrase_list
from citu.model.selection import Selection
from citu.model.views import Entry

ALL = Selection()


@dataclass(frozen=True)
class Views:
    _atlas: Callable[[], Atlas]

    def columns(self) -> dict[str, Column]:
        """Give the name of each column that has a value → the column, with its `labels` and `is_list`."""
        return dict(self._atlas().select().contents.columns)

    def leading_values(self, selection: Selection = ALL, most: int = 5) -> list[Leading]:
        """List the commonest values of each column."""
        return leading_values(self._atlas().select(selection), most)

    def colouring(self, by: str, selection: Selection = ALL, *, is_column: bool | None = None) -> Colouring:
        """Class the dots by a column, by "source" or by "date"."""
        return colouring(self._atlas(), by, selection, is_column=is_column)

    def count_mentions(self, query: str | Selection) -> mentions.MentionCount:
        """Count what `Project.mentions` lists, in all and for each term."""
        return mentions.count_mentions(self._atlas(), Selection(query) if isinstance(query, str) else query)

    def mention_page(
        self, selection: Selection, offset: int
    ) -> tuple[list[mentions.Mention], dict[str, int]]:
        return mentions.page(self._atlas(), selection, offset)

    def phrases(
        self, selection: Selection = ALL, most: int = LISTED, column: str | None = None
    ) -> PhraseList:
        """Rank the key phrases, or a column's values, by the texts that hold them."""
        return phrase_list(self._atlas(), selection, most, column)

    def network(self, selection: Selection = ALL, most: int = 50, column: str | None = None) -> Network:
        """Link the key phrases, or a column's values, that occur in the same texts."""
        return network(self._atlas(), selection, most, column)

    def cells(self, selection: Selection = ALL) -> Cells:
        """List the cells of the SOM, each with its count, its dominant phrase and its distance to its neighbours."""
        return cells(self._atlas(), selection)

    def in_cell(self, cell: int, selection: Selection = ALL, offset: int = 0, limit: int = 50) -> list[Entry]:
        """List the selected texts of one of the `cells`."""
        return cell_entries(self._atlas(), cell, selection, offset, limit)
