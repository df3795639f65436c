"""Ask a language model for the regions' names and summaries. Nothing here runs unless the user asks for it."""
