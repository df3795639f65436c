"""Support the compiled loops, with a hash table, sorting, stretches and threads."""
