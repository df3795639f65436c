"""How the map's documents lie in time, how two sets of them differ, and what the last build added."""
