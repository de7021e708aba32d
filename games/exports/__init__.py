"""Exports a match as JSON to verify, or as a transcript to read. It uses no Django."""
