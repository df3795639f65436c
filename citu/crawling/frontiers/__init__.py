"""Say what is fetched next: in a plain crawl, a focused one, or an update."""
