"""The files that people upload and download: spreadsheets, and whole campaigns."""
