"""Exact search: the query, its index, and the hits with their snippets."""
