"""Open ZIP, gzip and WARC files."""
