"""What a query asks for. `ui/web/export/query.js` reads it the same way where there is no server."""

import re
from dataclasses import dataclass
from typing import Self

from citu.model.errors import UserError
from extraction.folding import fold

LONGEST = 1000
"""Characters. The query travels in the address bar."""
_TERM = re.compile(r'([-－]?)(?:["“”＂]([^"“”＂]*)["“”＂]|(\S+))')
_OR = ("OR", "ＯＲ")
_UNPAIRED = re.compile("[\ud800-\udfff]")


def key(text: str) -> str:
    """The form in which texts and terms are compared: folded, with each run of white space as one space."""
    return " ".join(fold(text).split())


@dataclass(frozen=True)
class Query:
    wanted: tuple[tuple[str, ...], ...] = ()
    """A document holds at least one term of each group."""
    unwanted: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Whatever is not well-formed syntax, such as a lone quote, minus or OR, is text to look for."""
        if len(text) > LONGEST:
            raise UserError(f"A query can have {LONGEST:,} characters at most. Search for a part of it.")
        terms = [
            (bool(minus), key(bare or quoted), not minus and bare in _OR)
            for minus, quoted, bare in _TERM.findall(_UNPAIRED.sub("\ufffd", text))
            if key(bare or quoted)
        ]
        wanted: list[tuple[str, ...]] = []
        unwanted, joining = [], False
        for place, (minus, term, is_or) in enumerate(terms):
            if minus:
                unwanted.append(term)
            elif joining:
                wanted[-1], joining = (*wanted[-1], term), False
            elif is_or and 0 < place < len(terms) - 1 and not (terms[place - 1][0] or terms[place + 1][0]):
                joining = True
            else:
                wanted.append((term,))
        return cls(tuple(wanted), tuple(unwanted))

    def __bool__(self) -> bool:
        return bool(self.wanted or self.unwanted)

    def matches(self, title: str, text: str) -> bool:
        whole = f"{key(title)}\n{key(text)}"
        has = whole.__contains__
        return all(any(map(has, group)) for group in self.wanted) and not any(map(has, self.unwanted))

    def pattern(self) -> re.Pattern[str]:
        """Finds the wanted terms in a folded text."""
        terms = sorted({term for group in self.wanted for term in group}, key=len, reverse=True)
        return re.compile("|".join(r"\s+".join(map(re.escape, term.split())) for term in terms) or "(?!)")
