"""Read files that hold a document in each row: CSV, spreadsheets and JSON."""
