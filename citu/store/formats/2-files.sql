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
