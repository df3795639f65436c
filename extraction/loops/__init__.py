"""Support the compiled loops, with a hash table and with threads."""
