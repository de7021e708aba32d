"""Django's PostgreSQL backend, with a timeout on a silent server."""
