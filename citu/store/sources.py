"""Keep the list of sites, files and folders as the user gave them, and tell which documents each has given."""

import json
import re
import sqlite3
from collections.abc import Collection
from pathlib import Path
from typing import Literal, NamedTuple

Kind = Literal["site", "file", "folder", "upload"]
Removal = Literal["removed", "erasing"]

UPLOADS = "citu-uploads"
"""The folder that keeps each uploaded file under its digest, so that it can be read again."""
UPLOAD_NAME = re.compile("[0-9a-f]{32}")
KEPT_SITE = "site NOT IN (SELECT place FROM sources WHERE kind = 'site' AND removal IS NOT NULL)"
"""The condition that leaves out the seeds and pages of removed sites."""


class Given(NamedTuple):
    """One row of the list."""

    number: int
    kind: Kind
    place: str
    digest: str
    read: str | None
    removal: Removal | None


def read_all(database: sqlite3.Connection) -> list[Given]:
    return [Given(*row) for row in database.execute("SELECT * FROM sources ORDER BY number")]


def count(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT count(*) FROM sources").fetchone()[0])


def put_site(database: sqlite3.Connection, site: str) -> None:
    """List a site that is about to be crawled. One that was removed is back."""
    database.execute("INSERT OR IGNORE INTO sources (kind, place) VALUES ('site', ?)", (site,))
    database.execute("UPDATE sources SET removal = NULL WHERE kind = 'site' AND place = ?", (site,))


def mark(database: sqlite3.Connection, source: int, removal: Removal | None) -> None:
    database.execute("UPDATE sources SET removal = ? WHERE number = ?", (removal, source))


def delete(database: sqlite3.Connection, source: int) -> None:
    database.execute("DELETE FROM source_documents WHERE source = ?", (source,))
    database.execute("DELETE FROM sources WHERE number = ?", (source,))


def sites(database: sqlite3.Connection) -> dict[str, list[str]]:
    """Give each site that the user gave → itself, and the others to which its crawls have left it."""
    given = database.execute("SELECT place FROM sources WHERE kind = 'site'")
    owners = {site: site for (site,) in given}
    for site, before in database.execute(
        """SELECT found.site, pages.site FROM pages AS found JOIN pages ON pages.number = found.parent
           WHERE found.site != pages.site ORDER BY found.number"""
    ):
        if before in owners:
            owners.setdefault(site, owners[before])
    owned: dict[str, list[str]] = {}
    for site, owner in owners.items():
        owned.setdefault(owner, []).append(site)
    return owned


def documents(database: sqlite3.Connection) -> dict[int, set[int]]:
    """Give each source's number → the numbers of the documents that it has given."""
    owned = sites(database)
    return {
        source.number: _of_sites(database, owned[source.place])
        if source.kind == "site"
        else of_file(database, source.number)
        for source in read_all(database)
    }


def of_file(database: sqlite3.Connection, source: int) -> set[int]:
    query = "SELECT number FROM source_documents JOIN documents ON number = document WHERE source_documents.source = ?"
    return {number for (number,) in database.execute(query, (source,))}


def _of_sites(database: sqlite3.Connection, sites: Collection[str]) -> set[int]:
    query = "SELECT number FROM documents WHERE origin IN (SELECT value FROM json_each(?))"
    return {number for (number,) in database.execute(query, (json.dumps(list(sites)),))}


def upload_file(project: Path, digest: str) -> Path:
    """Give a kept upload's file. A name that we did not make, which might lead out of the project, is missing."""
    return project / UPLOADS / (digest if UPLOAD_NAME.fullmatch(str(digest)) else "missing")


def sweep_uploads(database: sqlite3.Connection, project: Path) -> None:
    """Delete the kept uploads that no source needs any more."""
    needed = {source.digest for source in read_all(database) if source.removal != "erasing"}
    for file in (project / UPLOADS).glob("*"):
        if UPLOAD_NAME.fullmatch(file.name) and file.name not in needed:
            file.unlink(missing_ok=True)
