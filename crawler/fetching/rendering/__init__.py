"""Read the pages that scripts draw, in a browser whose every request the crawl makes for it."""
