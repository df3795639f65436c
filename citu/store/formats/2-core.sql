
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
