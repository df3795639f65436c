-- All that cannot be recomputed. docs/architecture.md describes the project folder.

CREATE TABLE documents (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused: builds refer to it
    id       TEXT NOT NULL UNIQUE,
    origin   TEXT NOT NULL,                      -- the file or site that it came from
    key      TEXT NOT NULL,                      -- what tells it from the others of that origin
    digest   TEXT NOT NULL,                      -- of its content, to notice a change
    source   TEXT NOT NULL,
    date     TEXT,
    url      TEXT,
    title    TEXT NOT NULL,
    category TEXT,
    keywords TEXT NOT NULL,                      -- JSON array
    columns  TEXT NOT NULL,                      -- JSON object
    text     TEXT NOT NULL,                      -- last, so that reading the others skips it
    UNIQUE (origin, key)
);

-- The newest row names the current build: inserting it is what swaps a build in.
CREATE TABLE builds (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    folder    TEXT NOT NULL,
    finished  TEXT NOT NULL,
    documents INTEGER NOT NULL,
    regions   INTEGER NOT NULL,
    settings  TEXT NOT NULL                      -- JSON object
);
