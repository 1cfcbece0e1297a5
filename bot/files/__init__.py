"""Reading and writing spreadsheets, and the limits on uploads."""
