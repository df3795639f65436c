"""Support the compiled loops, with a hash table, sorting and threads."""
