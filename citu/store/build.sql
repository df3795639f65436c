-- One build's results. Written once, then only read. `document` is a number in the project's database.

CREATE TABLE frame (width REAL NOT NULL, height REAL NOT NULL);

CREATE TABLE regions (
    id      INTEGER PRIMARY KEY,
    parent  INTEGER,
    label   TEXT NOT NULL,                       -- JSON array of phrases
    size    INTEGER NOT NULL,
    colour  INTEGER NOT NULL,
    outline TEXT NOT NULL,                       -- JSON array of rings
    anchor  TEXT NOT NULL                        -- JSON point
);

CREATE TABLE members (
    region   INTEGER,
    rank     INTEGER,                            -- 0 is the most typical
    document INTEGER NOT NULL,
    PRIMARY KEY (region, rank)
) WITHOUT ROWID;

CREATE TABLE places (
    document   INTEGER PRIMARY KEY,
    region     INTEGER NOT NULL,
    x          REAL NOT NULL,
    y          REAL NOT NULL,
    keyphrases TEXT NOT NULL                     -- JSON array, best first, as the document spells them
);
