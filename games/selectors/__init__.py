"""Reads of matches. No selector writes."""
