"""Cut documents into passages, number those, and read them again."""
