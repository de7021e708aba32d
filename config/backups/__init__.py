"""Backups: every table in one file of JSON lines, the same for SQLite and PostgreSQL."""
