"""Django's PostgreSQL backend, with timeouts and a connection check that needs no query."""
