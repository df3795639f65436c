-- From format 1 to format 2.

-- What a document said before a file or a crawl replaced it: see citu/store/versions.py.
CREATE TABLE versions (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL REFERENCES documents,
    replaced TEXT NOT NULL,                      -- UTC
    digest   TEXT NOT NULL,                      -- this and the rest are as in `documents`
    source   TEXT NOT NULL,
    date     TEXT,
    url      TEXT,
    title    TEXT NOT NULL,
    category TEXT,
    keywords TEXT NOT NULL,
    columns  TEXT NOT NULL,
    text     TEXT NOT NULL,
    UNIQUE (document, digest)
);
