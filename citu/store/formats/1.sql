-- Format 1, as it was released: all that cannot be recomputed. Later files change it, and this one stays.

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
    vanished TEXT,                               -- the day on which its page was found gone
    text     TEXT NOT NULL,                      -- last, so that reading the others skips it
    UNIQUE (origin, key)
);
CREATE INDEX documents_vanished ON documents (vanished) WHERE vanished IS NOT NULL;

-- What a row of a file is known by when the file changes or moves: see citu/importers/origins.py.
CREATE TABLE file_rows (
    document INTEGER PRIMARY KEY,
    mark     INTEGER NOT NULL,                   -- a hash of its text
    given    TEXT NOT NULL                       -- the id that the file gave it, if any
);
CREATE INDEX file_rows_by_mark ON file_rows (mark);

-- Each change to a stored document, so that the search index can catch up with it.
CREATE TABLE revisions (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,
    document INTEGER NOT NULL,
    mark     TEXT NOT NULL                       -- its digest before the change
);
CREATE TRIGGER document_changed AFTER UPDATE OF source, date, title, category, columns, text ON documents
BEGIN INSERT INTO revisions (document, mark) VALUES (old.number, old.digest); END;
CREATE TRIGGER document_deleted AFTER DELETE ON documents
BEGIN INSERT INTO revisions (document, mark) VALUES (old.number, old.digest); END;

-- The newest row names the current build: inserting it is what swaps a build in.
CREATE TABLE builds (
    number      INTEGER PRIMARY KEY AUTOINCREMENT,
    folder      TEXT NOT NULL,
    finished    TEXT NOT NULL,
    documents   INTEGER NOT NULL,
    duplicates  INTEGER NOT NULL,                -- among those documents, as are the excluded
    regions     INTEGER NOT NULL,                -- at the top level
    fresh       INTEGER NOT NULL,                -- drawn afresh, so region ids start again from 0
    drifted     INTEGER NOT NULL,
    corrected   TEXT,                            -- the folder of its copy with the edits, which readers get
    next_region INTEGER NOT NULL,                -- no region since the last fresh build has had this id
    settings    TEXT NOT NULL                    -- JSON object
);

-- The current map as the next build needs it. The columns are those of build.sql.
CREATE TABLE past_regions (
    id      INTEGER PRIMARY KEY,
    parent  INTEGER,
    colour  INTEGER NOT NULL,
    label   TEXT NOT NULL,
    outline TEXT NOT NULL
);
CREATE TABLE past_places (
    document INTEGER PRIMARY KEY,
    digest   TEXT NOT NULL,
    region   INTEGER NOT NULL,
    x        REAL,
    y        REAL
);

-- The addresses that crawls were started from.
CREATE TABLE seeds (
    url  TEXT PRIMARY KEY,
    site TEXT NOT NULL,                          -- the origin of its documents
    run  INTEGER NOT NULL,                       -- the last crawl that started from it, counted from 1
    settings TEXT NOT NULL DEFAULT '{}'          -- of that crawl: JSON object
);

-- Each pass over the known pages. One that is cut short is taken up again.
CREATE TABLE updates (
    number    INTEGER PRIMARY KEY,
    run       INTEGER NOT NULL,                  -- the last crawl before it
    last_page INTEGER NOT NULL,                  -- the last that crawls found: higher ones are new
    finished  TEXT                               -- UTC
);

-- How addresses of one shape have fared: see citu/crawling/scope/traps.py.
CREATE TABLE shapes (
    shape    TEXT PRIMARY KEY,
    barren   INTEGER NOT NULL,                   -- suspects read since the last article
    articles INTEGER NOT NULL
);

-- The crawl's frontier and history: every address found on the seeds' sites, and what came of it.
CREATE TABLE pages (
    number   INTEGER PRIMARY KEY,                -- in the order of discovery
    site     TEXT NOT NULL,
    key      TEXT NOT NULL UNIQUE,               -- the same for every spelling of the address
    url      TEXT NOT NULL,
    depth    INTEGER NOT NULL,                   -- links from a seed
    state    TEXT NOT NULL DEFAULT 'waiting'
             CHECK (state IN ('waiting', 'document', 'duplicate', 'list', 'skipped')),
    reason   TEXT,                               -- of a skip: a name in crawler.Reason
    detail   TEXT,
    document INTEGER REFERENCES documents,       -- that it gave, or that it repeats
    digest   TEXT,                               -- of its article
    parent   INTEGER,                            -- the page that it was first found on
    suspect  TEXT,                               -- its shape, if it may be part of an endless loop
    promise  REAL NOT NULL DEFAULT 0,            -- a focused crawl takes the highest first
    etag     TEXT,
    modified TEXT,                               -- its Last-Modified header
    checked  INTEGER NOT NULL DEFAULT 0,         -- the last update that asked for it
    news     TEXT CHECK (news IN ('added', 'changed', 'vanished', 'unchecked')),  -- what that update found
    visited  TEXT                                -- UTC
);
CREATE INDEX pages_waiting ON pages (site, depth, number) WHERE state = 'waiting';
CREATE INDEX pages_by_state ON pages (state, reason);
CREATE INDEX pages_by_digest ON pages (site, digest) WHERE state = 'document';
CREATE INDEX pages_by_document ON pages (document) WHERE document IS NOT NULL;
CREATE INDEX pages_suspect ON pages (suspect, state, reason) WHERE suspect IS NOT NULL;

-- Each page's article as it was read, from which its document follows: see citu/crawling/articles/texts.py.
CREATE TABLE readings (
    key      TEXT NOT NULL UNIQUE,               -- of the page
    document INTEGER NOT NULL REFERENCES documents,
    source   TEXT NOT NULL,
    series   TEXT,                               -- shared by the pages of one article
    part     INTEGER NOT NULL,                   -- orders them
    digest   TEXT NOT NULL,
    settled  INTEGER NOT NULL,                   -- 1 once its lines have been counted
    url      TEXT,
    date     TEXT,
    title    TEXT NOT NULL,
    text     TEXT NOT NULL
);
CREATE INDEX readings_by_document ON readings (document);
CREATE INDEX readings_by_series ON readings (series) WHERE series IS NOT NULL;
CREATE INDEX readings_by_source ON readings (source, settled);
CREATE INDEX pages_promising ON pages (promise DESC, number) WHERE state = 'waiting';
CREATE INDEX pages_promising_by_site ON pages (site, promise DESC, number) WHERE state = 'waiting';

-- The links that focused crawls have met, from page to page.
CREATE TABLE links (
    source INTEGER NOT NULL,
    target INTEGER NOT NULL,
    anchor TEXT NOT NULL,
    PRIMARY KEY (source, target)
) WITHOUT ROWID;

-- The blind experiment: the builds for which documents were drawn, and what the reader made of each document.
CREATE TABLE draws (build TEXT PRIMARY KEY);
CREATE TABLE trials (
    number   INTEGER PRIMARY KEY AUTOINCREMENT,  -- in the order of showing
    document INTEGER NOT NULL UNIQUE,
    offers   TEXT NOT NULL,                      -- JSON object: method → phrases
    verdicts TEXT NOT NULL DEFAULT '{}',         -- JSON object: phrase → "wrong" or "good"
    judged   INTEGER NOT NULL DEFAULT 0,         -- 1 once the verdicts are final
    text     TEXT NOT NULL                       -- as the methods read it: the document may change later
);

-- The user's corrections, in the order in which they apply. Undoing one deletes its row.
CREATE TABLE edits (
    number    INTEGER PRIMARY KEY AUTOINCREMENT,
    made      TEXT NOT NULL,                     -- UTC
    kind      TEXT NOT NULL,
    words     TEXT NOT NULL,                     -- JSON array: the phrases, the name or the source
    regions   TEXT NOT NULL,                     -- JSON array: see citu/corrections/anchors.py
    documents TEXT NOT NULL                      -- JSON array of numbers
);
