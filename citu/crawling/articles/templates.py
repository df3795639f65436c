"""Find the lines with which a host opens or closes all its articles."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Self

MIN_TEXTS = 4
"""Different texts. Fewer may share a line by chance, or as versions of one story."""
SHARE = 0.9
"""Of a host's texts. A line that is missing from more of them tells them apart, as a verdict does."""


@dataclass(frozen=True)
class Template:
    counts: dict[str, int] = field(default_factory=dict)
    """Line → the texts that hold it."""

    @classmethod
    def of(cls, texts: Callable[[], Iterable[str]]) -> Self:
        """Count the lines of a host's texts, which are read twice so that few lines need be remembered."""
        different = {hash(text) for text in texts()}
        spare = (1 - SHARE) * len(different) + 1e-9
        counts: Counter[str] = Counter()
        seen = 0
        for text in texts() if len(different) >= MIN_TEXTS else ():
            if hash(text) in different:
                different.remove(hash(text))
                seen += 1
                counts.update(set(text.split("\n")))
                if seen % 100 == 0 or not different:
                    counts = Counter({line: n for line, n in counts.items() if seen - n <= spare})
        return cls(counts)

    def trim(self, text: str) -> str:
        """Drop the template's lines from both ends, unless no sentence would be left."""
        from crawler.reading.prose import is_prose  # it loads lxml, which `citu status` can do without

        lines = text.split("\n")
        kept = lines[self._run(lines) : len(lines) - self._run(lines[::-1])]
        return "\n".join(kept) if is_prose(kept) else text

    def _run(self, lines: Sequence[str]) -> int:
        """Count the template's lines at the start. One that fewer texts hold than the first is the article's."""
        least = self.counts.get(lines[0], 1)
        return next((at for at, line in enumerate(lines) if self.counts.get(line, 0) < least), len(lines))
