"""Tell an edit of an article from a page that has taken its place: a notice, a teaser or a stranger's text."""

import re
from dataclasses import dataclass
from functools import cached_property

from citu.crawling.articles.likeness import NOTICE_LENGTH, RELATED, belies, han, is_headline, overlap, vouches

SLIGHT = 0.2
"""The share of an article that a correction or a counter changes at most."""

_CLAUSE = re.compile(r"[\u3400-\u9fff]{2,}")


@dataclass(frozen=True)
class Edit:
    """What a page said, and what it says now. The texts are without their site's template."""

    old_title: str
    old: str
    new_title: str
    new: str

    @cached_property
    def loss(self) -> float:
        """The share of the old text that is gone."""
        return 1 - overlap(self.old, self.new)

    @cached_property
    def gain(self) -> str:
        """The clauses that are new."""
        known = f"{self.old_title}\n{self.old}"
        clauses = set(_CLAUSE.findall(known))
        # A teaser breaks off in mid-clause.
        return " ".join(c for c in _CLAUSE.findall(self.new) if c not in clauses and c not in known)

    @property
    def is_slight(self) -> bool:
        return self.loss <= SLIGHT and overlap(self.new, self.old) >= 1 - SLIGHT

    @property
    def is_credible(self) -> bool:
        """Whether it is still the article: most of it stands, or as much on its subject stands in its place."""
        is_rewritten = (
            len(self.gain) >= 0.6 * self.loss * len(han(self.old))
            and overlap(self.gain, f"{self.old_title}\n{self.old}") >= RELATED / 2
        )
        is_retitled = overlap(self.old_title, self.new_title) < 2 * RELATED
        if self.loss > 0.5:
            return is_rewritten and not is_retitled
        # A teaser ends in an offer, and a notice within the site's own lines has lost the article's opening.
        tenth = len(self.old) // 10 + 1
        has_lost_an_end = min(overlap(end, self.new) for end in (self.old[:tenth], self.old[-tenth:])) < 0.5
        return self.loss <= SLIGHT or is_rewritten or not (self.gain and (has_lost_an_end or is_retitled))

    def is_recovery(self, link_text: str, *, is_unconfirmed: bool) -> bool:
        """Tell whether the old text was the stand-in, and the new one is the article."""
        if self.loss <= 0.5:  # a teaser has become the whole
            is_longer = len(self.new) >= 2 * len(self.old) * (1 - self.loss)
            return is_longer and overlap(self.gain, f"{self.old_title}\n{self.old}") >= RELATED / 2
        if is_headline(link_text):
            was_belied = belies(link_text, f"{self.old_title}\n{self.old}")
            return was_belied and vouches(link_text, self.new_title, self.new)
        # With no link to go by, the article is the longer of the two, and the one that speaks of its title.
        is_titled = is_headline(self.new_title) and (
            overlap(self.new_title, self.new) > overlap(self.old_title, self.old)
        )
        return is_unconfirmed and is_titled and len(self.old) < min(len(self.new), NOTICE_LENGTH)
