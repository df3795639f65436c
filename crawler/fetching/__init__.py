"""Fetch pages with Scrapy, politely and safely, and hand each to a reading process."""
