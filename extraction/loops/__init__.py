"""Support the compiled loops, with a hash table, sorting, prefetching, stretches and threads."""
