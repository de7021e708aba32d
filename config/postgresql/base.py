from functools import partial
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from config import timeouts


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Before the first query, because PgBouncer accepts a connection even when its server is frozen."""
        link = super().get_new_connection(conn_params)
        if timeouts.are_statements_limited():
            link.wait = partial(_wait, link)
        return link


def _wait(link: psycopg.Connection, *arguments: Any, **options: Any) -> Any:
    """Every exchange with the server passes through psycopg's `wait`, which by default has no timeout."""
    options.setdefault("timeout", timeouts.SILENCE_SECONDS)
    try:
        return psycopg.Connection.wait(link, *arguments, **options)
    except psycopg.OperationalError:
        if link.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
            raise
        link.close()
        raise psycopg.OperationalError(f"PostgreSQL was silent for {options['timeout']} seconds.") from None
