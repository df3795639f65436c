"""Tell which site an address belongs to, and which of its spellings mean one page."""
