"""Hold what a known site now shows until all of it has been read, and then judge what to believe.

One page cannot tell a withdrawal from a night of maintenance. So no visit replaces a document or marks it
as vanished, and an update adds none: it notes a change here, and a run that is stopped changes nothing.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from enum import Enum, auto

from citu.crawling.articles import texts
from citu.crawling.articles.edits import SLIGHT, Edit
from citu.crawling.articles.likeness import NOTICE_LENGTH, han, vouches
from citu.crawling.articles.recording import Place, new_address, record, title_of
from citu.crawling.articles.templates import Template
from citu.store.database import transaction
from crawler import Article, Link, NoArticle, Page, Reason, Version
from crawler.outcomes import Part

PATIENCE_DAYS = 7
"""A page that has shown something else for this long, on a site that is otherwise well, has vanished."""
MIN_UPHEAVAL = 3
"""Articles. A very small site may well edit or withdraw two at once, as long as it keeps any."""


class Kind(Enum):
    HARMLESS = auto()
    """A new article, a slight edit, a move, or an article that is back."""
    EDITED = auto()
    GONE = auto()
    FOREIGN = auto()
    """A text of its own, which is not the article."""
    BLANK = auto()
    """No text, or one that other addresses show too."""


@dataclass(frozen=True, slots=True)
class _Finding:
    kind: Kind
    article: int | None
    """The document at stake, unless there is none or it has vanished already."""
    is_known: bool
    marks: tuple[int, ...] = ()
    """Hashes of what it would share with other pages, if a notice has taken their place."""
    old: int = 0
    """A hash of the text that it would replace."""


def note(database: sqlite3.Connection, key: str, page: Page, update: int) -> None:
    """Keep the page for `review`. `update` is 0 in a crawl."""
    database.execute(
        """INSERT INTO changes VALUES (?, ?, ?, NULL, datetime(), ?)
           ON CONFLICT (key) DO UPDATE SET checked = excluded.checked, held = NULL, page = excluded.page""",
        (key, key.partition("/")[0], update, json.dumps(asdict(replace(page, links=())), ensure_ascii=False)),
    )


def forget(database: sqlite3.Connection, key: str) -> None:
    database.execute("DELETE FROM changes WHERE key = ?", (key,))


def review(database: sqlite3.Connection, update: int) -> None:
    """Take or hold back the changes that this update, or else crawls, have noted: a host at a time."""
    hosts = database.execute(
        """SELECT host, max(accepting) FROM changes JOIN pages USING (key) LEFT JOIN seeds USING (site)
           WHERE held IS NULL AND changes.checked = ? GROUP BY host""",
        (update,),
    ).fetchall()
    for host, accepting in hosts:
        with transaction(database):
            _Review(database, host, update, is_accepted=bool(accepting and update)).run()


class _Review:
    def __init__(self, database: sqlite3.Connection, host: str, update: int, *, is_accepted: bool) -> None:
        self._database = database
        self._host = host
        self._update = update
        self._is_accepted = is_accepted
        query = "SELECT key FROM changes WHERE held IS NULL AND host = ? AND checked = ? ORDER BY rowid"
        self._keys = [key for (key,) in database.execute(query, (host, update))]
        self._template = texts.template_of(database, host)
        # A new footer changes every page and no article.
        self._templates = Template(Template.of(self._texts_to_be).counts | self._template.counts)

    def run(self) -> None:
        findings = _with_crowds({key: self._finding(key) for key in self._keys})
        if not self._is_accepted and self._is_upheaval(list(findings.values())):
            for key, finding in findings.items():
                self._hold(key, "host", finding)
            return
        for key, finding in findings.items():
            page, is_overdue = self._read(key)
            if finding.kind is Kind.BLANK or (finding.kind is Kind.FOREIGN and not self._is_accepted):
                if finding.is_known and not (is_overdue or self._is_accepted):
                    self._hold(key, "page", finding)
                    continue
                page = Page(page.link, NoArticle(Reason.STAND_IN))
            record(self._database, Place.of(self._database, key, page), page, self._update, self._templates)
            if self._is_accepted:
                self._database.execute("UPDATE readings SET trusted = 1 WHERE key = ?", (page.link.key,))
            forget(self._database, key)

    def _finding(self, key: str) -> _Finding:
        page, _ = self._read(key)
        place, content = Place.of(self._database, key, page), page.content
        if isinstance(content, Article) and not place.is_duplicate:
            return self._text_finding(place, content)
        if self._update and new_address(self._database, place.own, self._update):
            return _Finding(Kind.HARMLESS, place.article, place.is_known)
        is_blank = isinstance(content, NoArticle) and (
            content.reason is Reason.TOO_SHORT or (content.reason is Reason.LIST and page.link.key == key)
        )
        return _Finding(Kind.BLANK if is_blank else Kind.GONE, place.article, place.is_known)

    def _text_finding(self, place: Place, article: Article) -> _Finding:
        title, text = title_of(article), self._template.trim(article.text)
        marks: tuple[int, ...]
        if place.reading is None:
            is_named = vouches(place.link_text, title, text)
            is_notice = place.was_list and not is_named and (len(text) <= NOTICE_LENGTH or place.is_seed)
            marks = () if is_named else (hash(han(text)),)
            return _Finding(
                Kind.FOREIGN if is_notice else Kind.HARMLESS, place.article, place.is_known, marks
            )
        if not texts.differs(place.reading, title, article.text, article.date, self._templates):
            return _Finding(Kind.HARMLESS, place.article, place.is_known)
        edit = Edit(place.reading["title"], self._template.trim(place.reading["text"]), title, text)
        marks = (hash(text),) if edit.loss <= SLIGHT or not edit.gain else (hash(han(text)), hash(edit.gain))
        is_unconfirmed = (place.is_seed or place.row["link_text"] is None) and not place.reading["trusted"]
        if edit.is_slight or edit.is_recovery(place.link_text, is_unconfirmed=is_unconfirmed):
            kind = Kind.HARMLESS
        else:
            kind = Kind.EDITED if edit.is_credible else Kind.FOREIGN
        return _Finding(kind, place.article, place.is_known, marks, hash(edit.old))

    def _is_upheaval(self, findings: list[_Finding]) -> bool:
        """Tell whether most of the host's articles that answered seem to have changed or vanished."""
        (answered,) = self._database.execute(
            """SELECT count(*) FROM pages WHERE key >= :host || '/' AND key < :host || '0' AND state = 'document'
               AND (NOT :update OR checked = :update AND news IS NOT 'unchecked')""",
            {"host": self._host, "update": self._update},
        ).fetchone()
        upset = {f.article: f.kind for f in findings if f.article and f.kind is not Kind.HARMLESS}
        is_emptied = 1 < answered <= len(upset) and Kind.EDITED not in upset.values()
        return is_emptied or (len(upset) >= MIN_UPHEAVAL and len(upset) > answered / 2)

    def _hold(self, key: str, doubted: str, finding: _Finding) -> None:
        self._database.execute("UPDATE changes SET held = ? WHERE key = ?", (doubted, key))
        if self._update and finding.is_known:
            self._database.execute("UPDATE pages SET news = 'unchecked' WHERE key = ?", (key,))

    def _read(self, key: str) -> tuple[Page, bool]:
        """Give the noted page, and whether it has differed for longer than an outage lasts."""
        stored, is_overdue = self._database.execute(
            "SELECT page, julianday() - julianday(since) >= ? FROM changes WHERE key = ?",
            (PATIENCE_DAYS, key),
        ).fetchone()
        data = json.loads(stored)
        fields = data["content"]
        content = (
            NoArticle(Reason(fields["reason"]), fields["detail"])
            if "reason" in fields
            else Article(**fields | {"part": fields["part"] and Part(**fields["part"])})
        )
        return Page(Link(**data["link"]), content, version=Version(**data["version"])), is_overdue

    def _texts_to_be(self) -> Iterator[str]:
        """Give the host's texts as they would be with every change taken."""
        rows = self._database.execute(
            """SELECT text FROM readings WHERE source = ?1 AND key NOT IN (SELECT key FROM changes)
               UNION ALL SELECT json_extract(page, '$.content.text') FROM changes WHERE held IS NULL AND host = ?1""",
            (self._host,),
        )
        return (text for (text,) in rows if text)


def _with_crowds(findings: dict[str, _Finding]) -> dict[str, _Finding]:
    """Call blank every text that has taken the place of two different ones, wherever else it stands."""
    replaced = defaultdict(set)
    for finding in findings.values():
        for mark in finding.marks if finding.old else ():
            replaced[mark].add(finding.old)
    return {
        key: replace(finding, kind=Kind.BLANK)
        if any(len(replaced[m]) > 1 for m in finding.marks)
        else finding
        for key, finding in findings.items()
    }
