"""Read files that are one document each: plain text, Markdown, web pages, Word and PDF."""
