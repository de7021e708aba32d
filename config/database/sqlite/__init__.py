"""Django's SQLite backend, with a shorter lock timeout in servers and workers."""
