"""What a user may choose about a build. Nothing has to be chosen."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from citu.model.errors import UserError
from citu.model.messages import Message
from citu.model.passages import Unit
from extraction.folding import fold
from extraction.settings import DEFAULT_METHOD, ExtractionSettings, Method, SettingError
from extraction.users_lists import kept_words

MOST_REGIONS = 500

UnitChoice = Literal["auto", Unit]

Progress = Callable[[Message, float], None]
"""Called as each step begins, with its name and the share of the work that is done."""


@dataclass(frozen=True)
class BuildSettings:
    regions: int | None = None
    """The number of regions at the top level. By default it follows the data."""
    seed: int = 0
    """The same documents and seed give the same map."""
    method: Method = DEFAULT_METHOD
    """How key phrases are found."""
    keep: Sequence[str] = ()
    """Phrases wherever they stand, however rare."""
    stop_words: Sequence[str] = ()
    """Words that no phrase holds, besides the method's own."""
    embeddings: str | None = None
    """A sentence-embedding model, by hub name or folder, whose vectors join citu's own."""
    fresh: bool = False
    """Draw the map afresh. Otherwise the last one grows, and keeps its layout."""
    shard_characters: int = ExtractionSettings().shard_characters
    """A larger corpus is worked on in shards of at most about this size."""
    unit: UnitChoice = "auto"
    """What a dot is. By default it follows the documents. Asking for another than the map has draws it afresh."""

    def __post_init__(self) -> None:
        if self.regions is not None and not 1 <= self.regions <= MOST_REGIONS:
            raise UserError("build.regions_range", most=MOST_REGIONS, regions=self.regions)
        if not 0 <= self.seed < 2**32:
            raise UserError("build.seed_range", most=2**32 - 1, seed=self.seed)
        if self.unit not in get_args(UnitChoice):
            raise UserError("units.unknown", units=get_args(UnitChoice), unit=str(self.unit))
        try:
            self.extraction()
        except SettingError as error:
            raise UserError(f"phrases.{error.code}", **error.arguments) from None

    def extraction(self) -> ExtractionSettings:
        keep = self.keep if isinstance(self.keep, str) else kept_words(self.keep)  # a string is refused there
        return ExtractionSettings(self.method, keep, self.stop_words, shard_characters=self.shard_characters)


def unmatched(keep: Sequence[str], found: Container[str]) -> Message | None:
    """Say which of the phrases to keep are not among the folded phrases that were found, if any."""
    missing = [phrase for phrase in keep if fold(phrase) not in found]
    if not missing:
        return None
    if len(missing) == len(keep):
        return Message("phrases.keep_matched_nothing", first=missing[0])
    return Message("phrases.keep_unmatched", missing=len(missing), given=len(keep), first=missing[0])
