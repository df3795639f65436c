"""What may be chosen about an extraction. It loads without numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

Method = Literal["combined", "ong-chen", "yang-li", "chien"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_METHOD: Method = "combined"

Metric = Literal["jaccard", "log"]
"""Ong and Chen's section C: Chien's significance estimation MI', or the traditional log ratio MI."""


@dataclass(frozen=True)
class ExtractionSettings:
    method: Method = DEFAULT_METHOD
    keep: Sequence[str] = ()
    """Phrases wherever they stand, however rare."""
    stop_words: Sequence[str] = ()
    """Words that no phrase holds, besides those that the method has."""
    stop_list: bool = True
    """Whether ong-chen uses our stop words. With them it is the paper's AZ-S, and without them AZ."""
    metric: Metric = "jaccard"
    """For ong-chen. The two do equally well, and Jaccard's threshold means the same in any corpus."""
    filters: bool = True
    """Whether ong-chen and chien apply the general-corpus and frequency-distribution filters."""
    general_texts: Sequence[str] = ()
    """The general corpus. Without one, wordfreq's frequencies stand for it."""
    frequency_threshold: int | None = None
    """For ong-chen and chien. By default it follows the corpus's size."""
    mi_threshold: float | None = None
    """For ong-chen and chien. By default it follows the metric."""
    shard_characters: int = 15_000_000
    """A build works on larger corpora in shards. One of this size needs under 2 GiB."""

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ValueError(f"There is no method {self.method}. Choose one of {', '.join(METHODS)}.")
        if self.metric not in get_args(Metric):
            raise ValueError(f"There is no metric {self.metric}. Choose jaccard or log.")
        if self.frequency_threshold is not None and self.frequency_threshold < 1:
            raise ValueError("The frequency threshold must be at least 1: a phrase has to recur.")
        if self.shard_characters < 1:
            raise ValueError("A shard must hold at least one character.")
        if any(isinstance(texts, str) for texts in (self.keep, self.stop_words, self.general_texts)):
            raise ValueError("Give phrases, stop words and texts as lists, also when there is only one.")
