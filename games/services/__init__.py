"""Writes to matches."""
