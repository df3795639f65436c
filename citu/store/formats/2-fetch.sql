-- Why a list that pages by script was not read to its end: a value of crawler.Unturned,
-- or 'old' if the rest was older than its crawl wanted.
ALTER TABLE pages ADD COLUMN unturned TEXT;
CREATE INDEX pages_unturned ON pages (site) WHERE unturned IS NOT NULL;

-- An unchanged file says nothing of what its scripts draw, and format 1 did not look for their pagers.
UPDATE pages SET etag = NULL, modified = NULL WHERE state = 'list' OR reason = 'SCRIPTED';
