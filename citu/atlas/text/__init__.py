"""Find terms and phrases in the documents' texts: through the index, by scanning, and to mark them."""
