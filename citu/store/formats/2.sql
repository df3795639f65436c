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

-- The options that builds use until the user changes them: one row at most, a JSON object.
CREATE TABLE settings (value TEXT NOT NULL);
INSERT INTO settings SELECT settings FROM builds ORDER BY number DESC LIMIT 1;
ALTER TABLE builds DROP COLUMN settings;

-- The highest number among the documents that a build saw. Format 1 deleted none.
ALTER TABLE builds ADD COLUMN newest INTEGER NOT NULL DEFAULT 0;
UPDATE builds SET newest = ranked.number
FROM (SELECT number, row_number() OVER (ORDER BY number) AS rank FROM documents) AS ranked WHERE rank = builds.documents;

-- The highest document number on the map when the edit was made: reprints above it came later.
ALTER TABLE edits ADD COLUMN newest INTEGER NOT NULL DEFAULT 0;
UPDATE edits SET newest = (SELECT ifnull(max(newest), 0) FROM builds);
-- How many of the edit's documents are reprints of the others.
ALTER TABLE edits ADD COLUMN reprints INTEGER NOT NULL DEFAULT 0;

-- Format 1's corrected copies keep the words of excluded documents in their labels. A lost one is made again.
UPDATE builds SET corrected = 'lost' WHERE corrected IS NOT NULL;

-- Crawls.
ALTER TABLE links RENAME COLUMN anchor TO link_text;

-- What ended the seed's last crawl: a value of crawler.Ending. NULL while it runs, or if it was stopped or killed.
ALTER TABLE seeds ADD COLUMN ended TEXT DEFAULT 'unknown';
-- 1 if the user has said that the site's next update is to be believed.
ALTER TABLE seeds ADD COLUMN accepting INTEGER NOT NULL DEFAULT 0;

-- The longest words that led to the page before it was read. NULL if format 1 found it.
ALTER TABLE pages ADD COLUMN link_text TEXT;
-- 1 if it may have shown a notice in place of its article: it is tried again.
ALTER TABLE pages ADD COLUMN doubtful INTEGER NOT NULL DEFAULT 0;
CREATE INDEX pages_by_parent ON pages (parent);
CREATE INDEX pages_unchecked ON pages (checked) WHERE news = 'unchecked';

-- 0 while it may yet turn out to be an error page: see citu/crawling/articles/stand_ins.py.
ALTER TABLE readings ADD COLUMN trusted INTEGER NOT NULL DEFAULT 1;
-- Once its page has changed, the digest that crawls last gave its document. Another is a version that the user restored.
ALTER TABLE readings ADD COLUMN written TEXT;

-- What a known site now shows, until it is believed: see citu/crawling/articles/changes.py.
CREATE TABLE changes (
    key     TEXT PRIMARY KEY,                    -- of the page
    host    TEXT NOT NULL,
    checked INTEGER NOT NULL,                    -- the update that found it, or 0 for a crawl
    held    TEXT CHECK (held IN ('page', 'host')),  -- what was in doubt. NULL until it is judged
    since   TEXT NOT NULL,                       -- UTC: when the page first differed
    page    TEXT NOT NULL                        -- JSON object
);
CREATE INDEX changes_by_host ON changes (held, host);

-- Format 1 took one short text at many addresses for an article and its duplicates. It may be an error page.
UPDATE readings SET trusted = 0 WHERE series IS NULL AND length(text) <= 300
    AND document IN (SELECT document FROM pages GROUP BY document HAVING count(*) >= 5);
UPDATE pages SET doubtful = 1 WHERE document IN (SELECT document FROM readings WHERE NOT trusted);

-- Format 1 cut repeated lines from the middle of articles too. They come back now, and the rest at the next settling.
UPDATE readings SET settled = 0;
UPDATE documents SET digest = documents.digest || '+', text = readings.text FROM readings
WHERE readings.document = documents.number AND series IS NULL AND NOT instr(readings.text, documents.text)
    AND (SELECT count(*) FROM readings AS parts WHERE parts.document = documents.number) = 1;

-- Why a list that pages by script was not read to its end: a value of crawler.Unturned,
-- or 'old' if the rest was older than its crawl wanted.
ALTER TABLE pages ADD COLUMN unturned TEXT;
CREATE INDEX pages_unturned ON pages (site) WHERE unturned IS NOT NULL;

-- An unchanged file says nothing of what its scripts draw, and format 1 did not look for their pagers.
UPDATE pages SET etag = NULL, modified = NULL WHERE state = 'list' OR reason = 'SCRIPTED';

-- The files that were added, by which each is known again: see citu/importers/storing/known_files.py.
-- Different files that were saved in one place have a row each.
CREATE TABLE known_files (
    number  INTEGER PRIMARY KEY,
    place   TEXT NOT NULL,                       -- where it was last: a URI, with "#" and a path for a member
    name    TEXT NOT NULL,                       -- the place without its folders
    digest  TEXT NOT NULL DEFAULT '',            -- of its bytes
    answers TEXT NOT NULL DEFAULT '{}'           -- how it was read: JSON object
);
CREATE INDEX known_files_by_place ON known_files (place);
CREATE INDEX known_files_by_name ON known_files (name);
CREATE INDEX known_files_by_digest ON known_files (digest);

-- The rows that each has had. A copy lists the documents of its original.
CREATE TABLE known_rows (
    file     INTEGER NOT NULL REFERENCES known_files,
    document INTEGER NOT NULL REFERENCES documents,
    position INTEGER,                            -- NULL once the row has left the file
    mark     INTEGER NOT NULL,                   -- a hash of its text
    given    TEXT NOT NULL,                      -- the id that the file gave it, if any
    digest   TEXT NOT NULL,                      -- of the document or the version that holds what the file said
    PRIMARY KEY (file, document)
) WITHOUT ROWID;

INSERT INTO known_files (place, name)
SELECT origin, substr(origin, length(rtrim(path, replace(path, '/', ''))) + 1) FROM (
    SELECT origin, substr(origin, 1, instr(origin || '#', '#') - 1) AS path
    FROM documents JOIN file_rows ON document = number GROUP BY origin ORDER BY min(number)
);
INSERT INTO known_rows
SELECT known_files.number, document, document, mark, given, documents.digest
FROM file_rows JOIN documents ON documents.number = document JOIN known_files ON place = origin;
DROP TABLE file_rows;

CREATE INDEX known_rows_by_mark ON known_rows (mark);
CREATE INDEX known_rows_by_document ON known_rows (document);

-- What crawls cover: see citu/crawling/scope/coverage.py.
-- 1 if the seed stands for its whole site wherever it lies, as all did in format 1.
ALTER TABLE seeds ADD COLUMN whole_site INTEGER NOT NULL DEFAULT 1;

-- 1 if it waits for an earlier crawl of its site, and the latest does not cover it.
ALTER TABLE pages ADD COLUMN postponed INTEGER NOT NULL DEFAULT 0;
-- 1 if it has further pages that the crawl could not reach.
ALTER TABLE pages ADD COLUMN scripted_pager INTEGER NOT NULL DEFAULT 0;
-- What narrowed crawls have learnt of it: the latest day that it can be of, whether it is an article,
-- and the address of the article that it is a part or a file of.
ALTER TABLE pages ADD COLUMN dated TEXT;
ALTER TABLE pages ADD COLUMN is_article INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pages ADD COLUMN part_of TEXT;
DROP INDEX pages_waiting;
CREATE INDEX pages_waiting ON pages (site, postponed, depth, number) WHERE state = 'waiting';
CREATE INDEX pages_with_scripted_pager ON pages (site) WHERE scripted_pager;

-- The seeds below a site's root.
CREATE TABLE sections (
    number INTEGER PRIMARY KEY,                  -- of the seed's page
    heads  TEXT NOT NULL,                        -- JSON array: its key, its redirects' and its sub-lists'
    covers TEXT CHECK (covers IN ('section', 'site'))  -- what it has turned out to mean. NULL until it is read
);
CREATE TABLE section_pages (
    page    INTEGER NOT NULL,
    section INTEGER NOT NULL,
    steps   INTEGER NOT NULL,                    -- lists' entries that were followed out of the section's addresses
    PRIMARY KEY (page, section)
) WITHOUT ROWID;

-- The user's saved queries: see citu/store/themes.py.
CREATE TABLE themes (
    number INTEGER PRIMARY KEY,
    name   TEXT NOT NULL UNIQUE,
    query  TEXT NOT NULL
);
-- JSON array: what a language model said of each of the edit's regions. Its address and its key are never stored.
ALTER TABLE edits ADD COLUMN answers TEXT NOT NULL DEFAULT '[]';
-- What the build's dots are and why: see citu/model/passages.py. On a map of passages, `past_places.document`
-- is a passage's number, and so are the `documents` of an edit whose unit says so.
ALTER TABLE builds ADD COLUMN unit TEXT NOT NULL DEFAULT 'document';
ALTER TABLE builds ADD COLUMN unit_reason TEXT NOT NULL DEFAULT 'kept';
ALTER TABLE builds ADD COLUMN dots INTEGER NOT NULL DEFAULT 0;
UPDATE builds SET dots = documents - duplicates;
ALTER TABLE edits ADD COLUMN unit TEXT NOT NULL DEFAULT 'document';

-- Why a region has no topic: a value of somap.Remainder.
ALTER TABLE past_regions ADD COLUMN remainder INTEGER NOT NULL DEFAULT 0;
-- Each site, file or folder as the user gave it: see citu/store/sources.py.
CREATE TABLE sources (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,
    kind    TEXT NOT NULL CHECK (kind IN ('site', 'file', 'folder', 'upload')),
    place   TEXT NOT NULL,                       -- the site, or a URI as in `known_files`
    digest  TEXT NOT NULL DEFAULT '',            -- of an upload's bytes, which are kept under this name
    read    TEXT,                                -- UTC. NULL if format 1 read it
    removal TEXT CHECK (removal IN ('removed', 'erasing'))
);
CREATE INDEX sources_by_place ON sources (place);
CREATE UNIQUE INDEX sources_by_site ON sources (place) WHERE kind = 'site';
-- All that a file or folder has given. A site's documents have it as their origin.
CREATE TABLE source_documents (
    source   INTEGER NOT NULL REFERENCES sources,
    document INTEGER NOT NULL,
    digest   TEXT NOT NULL,                      -- of the document or the version that holds what it said
    PRIMARY KEY (source, document, digest)
) WITHOUT ROWID;
CREATE INDEX source_documents_by_document ON source_documents (document);

-- Format 1 did not note what was given. Three texts or more that lay in one folder are taken for that folder.
INSERT INTO sources (kind, place) SELECT 'site', site FROM seeds GROUP BY site ORDER BY min(rowid);
CREATE TEMP TABLE given AS
WITH files AS (
    SELECT number, substr(place, 1, instr(place || '#', '#') - 1) AS path,
           place LIKE 'file:%' AND NOT instr(place, '#')
           AND (SELECT count(*) FROM known_rows WHERE file = number) = 1 AS is_text
    FROM known_files
), placed AS (SELECT *, rtrim(rtrim(path, replace(path, '/', '')), '/') AS folder FROM files
), judged AS (SELECT *, is_text AND total(is_text) OVER (PARTITION BY folder) >= 3 AS is_among FROM placed)
SELECT number, iif(is_among, 'folder', iif(path LIKE 'upload:%', 'upload', 'file')) AS kind,
       iif(is_among, folder, path) AS place FROM judged;
INSERT INTO sources (kind, place) SELECT kind, place FROM given GROUP BY kind, place ORDER BY min(number);
INSERT OR IGNORE INTO source_documents
SELECT sources.number, document, known_rows.digest
FROM given JOIN sources USING (kind, place) JOIN known_rows ON file = given.number;
DROP TABLE temp.given;
