"""What may be chosen about an extraction. It loads without numba."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, get_args

Method = Literal["combined", "ong-chen", "yang-li", "chien"]
METHODS: tuple[Method, ...] = get_args(Method)
DEFAULT_METHOD: Method = "combined"

Metric = Literal["jaccard", "log"]
"""Ong and Chen's section C: Chien's significance estimation MI', or the traditional log ratio MI."""
METRICS: tuple[Metric, ...] = get_args(Metric)


class SettingError(ValueError):
    """A setting was refused. The code and its arguments let an application word that in any language."""

    def __init__(self, code: str, **arguments: object) -> None:
        super().__init__(code, arguments)
        self.code, self.arguments = code, arguments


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
            raise SettingError("no_method", method=self.method, methods=METHODS)
        if self.metric not in METRICS:
            raise SettingError("no_metric", metric=self.metric, metrics=METRICS)
        for setting in ("frequency_threshold", "shard_characters"):
            if (value := getattr(self, setting)) is not None and value < 1:
                raise SettingError("below_one", setting=setting, value=value)
        for setting in ("keep", "stop_words", "general_texts"):
            if isinstance(getattr(self, setting), str):
                raise SettingError("not_a_list", setting=setting)
