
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

-- 0 while it may yet turn out to be an error page: see citu/crawling/stand_ins.py.
ALTER TABLE readings ADD COLUMN trusted INTEGER NOT NULL DEFAULT 1;
-- Once its page has changed, the digest that crawls last gave its document. Another is a version that the user restored.
ALTER TABLE readings ADD COLUMN written TEXT;

-- What a known site now shows, until it is believed: see citu/crawling/changes.py.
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
