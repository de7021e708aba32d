"""Reads the settings that come from outside: environment variables and the data folder."""
