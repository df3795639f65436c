
ALTER TABLE links RENAME COLUMN anchor TO link_text;
