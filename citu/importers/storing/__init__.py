"""Store what a file holds, so that adding it again neither doubles nor loses a text."""
