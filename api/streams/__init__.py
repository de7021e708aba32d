"""Server-sent events. A stream holds no thread and no database connection, only a cursor into a log."""

from api.streams.connection import close_all

__all__ = ["close_all"]
