"""Write what one would hand in, as a Word file. `chapters.py` has its course."""
