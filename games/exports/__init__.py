"""A match as a file: JSON to verify, a transcript to read, and a Rainbow World as a book. No Django."""
