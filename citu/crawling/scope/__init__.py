"""Decide which of the addresses that a crawl finds it goes on to fetch."""
