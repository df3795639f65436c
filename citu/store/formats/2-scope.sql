
-- What crawls cover: see citu/crawling/coverage.py.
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
