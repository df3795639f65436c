-- One build's results. Written once, then only read.
-- Released projects hold builds that must open without building, so a table never changes: add another.
-- One that an older build lacks reads as empty, if it is named without `built.` (see tables.py).
-- `document` is a number in the project's database.

CREATE TABLE IF NOT EXISTS frame (
    width              REAL NOT NULL,
    height             REAL NOT NULL,
    topographic_error  REAL NOT NULL,            -- of the top level's SOM
    quantisation_error REAL NOT NULL
);

CREATE TABLE IF NOT EXISTS regions (
    id         INTEGER PRIMARY KEY,
    parent     INTEGER,
    label      TEXT NOT NULL,                    -- JSON array of phrases
    size       INTEGER NOT NULL,
    colour     INTEGER NOT NULL,
    mixed      INTEGER NOT NULL,                 -- why it has no topic: a value of somap.Remainder
    new        INTEGER NOT NULL,
    anchor     TEXT NOT NULL,                    -- JSON point
    neighbours TEXT NOT NULL,                    -- JSON array of ids
    evidence   TEXT NOT NULL,                    -- JSON array of [phrase, documents inside, outside]
    outline    TEXT NOT NULL                     -- JSON array of rings
);
CREATE INDEX IF NOT EXISTS regions_by_parent ON regions (parent);

-- A document is a member of its region and of all above it. A duplicate is a member of none.
CREATE TABLE IF NOT EXISTS members (
    region   INTEGER,
    rank     INTEGER,                            -- 0 is the most typical
    document INTEGER NOT NULL,
    PRIMARY KEY (region, rank)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS places (
    document     INTEGER PRIMARY KEY,
    digest       TEXT NOT NULL,                  -- of the content that was mapped
    region       INTEGER NOT NULL,               -- the deepest
    x            REAL NOT NULL,
    y            REAL NOT NULL,
    vector       INTEGER NOT NULL,               -- its row in vectors.npy
    duplicate_of INTEGER,
    keyphrases   TEXT NOT NULL                   -- JSON array, best first, as the document spells them
);
CREATE INDEX IF NOT EXISTS places_by_original ON places (duplicate_of) WHERE duplicate_of IS NOT NULL;

CREATE TABLE IF NOT EXISTS phrases (
    key       TEXT PRIMARY KEY,                  -- folded
    text      TEXT NOT NULL,
    frequency INTEGER NOT NULL,
    documents INTEGER NOT NULL,
    score     REAL NOT NULL,
    mi        REAL,
    sig       REAL,
    methods   TEXT NOT NULL                      -- separated by spaces
) WITHOUT ROWID;

-- The user's corrections: see citu/corrections/. An excluded document has no place, and is left out everywhere.
CREATE TABLE IF NOT EXISTS excluded (document INTEGER PRIMARY KEY);
CREATE TABLE IF NOT EXISTS absorbed (edit INTEGER PRIMARY KEY);  -- what the pipeline took in: only another build undoes it
CREATE TABLE IF NOT EXISTS applied (
    edit    INTEGER PRIMARY KEY,
    problem TEXT                                 -- why it has no place on this map
);
CREATE TABLE IF NOT EXISTS renamed (region INTEGER PRIMARY KEY); -- its label is the user's name for it
CREATE TABLE IF NOT EXISTS model_answers (
    region INTEGER PRIMARY KEY,
    answer TEXT NOT NULL                         -- JSON object: a ModelAnswer
);
CREATE TABLE IF NOT EXISTS aliases (
    key    TEXT PRIMARY KEY,                     -- folded
    phrase TEXT NOT NULL                         -- that it was merged into
) WITHOUT ROWID;

-- Which key phrases each dot holds, as a sparse matrix: see citu/atlas/holdings.py. One row, or none in a huge map.
CREATE TABLE IF NOT EXISTS holdings (
    keys    TEXT NOT NULL,                       -- the folded phrases, a line each
    ends    BLOB NOT NULL,                       -- 0, then where each dot's phrases end: little-endian 32-bit integers
    phrases BLOB NOT NULL                        -- their lines in `keys`, likewise
);

-- On a map of passages, how each document was cut. `document` in the tables above is then a passage's number
-- (see citu/model/passages.py), and in `excluded` it is either.
CREATE TABLE IF NOT EXISTS cuts (
    document     INTEGER PRIMARY KEY,
    digest       TEXT NOT NULL,
    duplicate_of INTEGER,                        -- the document that it reprints as a whole
    unit         TEXT NOT NULL,                  -- the same for all
    passages     TEXT NOT NULL                   -- JSON array of [number, start, end]
);
CREATE INDEX IF NOT EXISTS cuts_by_original ON cuts (duplicate_of) WHERE duplicate_of IS NOT NULL;

-- The top level's SOM: one row.
CREATE TABLE IF NOT EXISTS som (
    cells       TEXT NOT NULL,                   -- JSON array of [x, y, distance to its neighbours]
    cell_of_dot BLOB NOT NULL                    -- for each row of vectors.npy, two bytes, the low one first
);
