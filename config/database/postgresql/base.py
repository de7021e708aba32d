import select
from functools import partial
from time import monotonic
from typing import Any

import psycopg
from django.db.backends.postgresql import base

from config.database.backend import PersistentWrapper

# A process that freezes during a move must not keep its match locked.
IDLE_IN_TRANSACTION_SECONDS = 15
# A server that answered this recently counts as connected. Polling its socket releases the GIL, which
# costs a thread switch under load.
RECENT_ANSWER_SECONDS = 0.01

# A value in DATABASE_URL's `options` has the source 'client', and overrides ours.
SET_TIMEOUTS = """
    SELECT set_config(name, seconds || 's', false)
    FROM pg_settings
    JOIN (VALUES ('idle_in_transaction_session_timeout', %s::int), ('statement_timeout', %s::int))
        AS timeouts (name, seconds) USING (name)
    WHERE source <> 'client' AND seconds IS NOT NULL
"""


class DatabaseWrapper(PersistentWrapper, base.DatabaseWrapper):
    _last_answer_at = 0.0

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        # Before the first query, because PgBouncer accepts a connection even when its server is frozen.
        if self.statement_timeout:
            # A working server cancels the statement first, so only a frozen one is silent for longer.
            connection.wait = partial(self._wait, connection, timeout=self.statement_timeout + 1)
        return connection

    def init_connection_state(self) -> None:
        """Set the timeouts with a query, because PgBouncer refuses them as start-up parameters."""
        super().init_connection_state()
        self.connection.execute(SET_TIMEOUTS, [IDLE_IN_TRANSACTION_SECONDS, self.statement_timeout])

    def needs_new_connection(self) -> bool:
        if self.errors_occurred or self.connection.closed:
            return True
        return self._is_read_only() or self._is_closed_by_server()

    def _is_read_only(self) -> bool:
        """A session stays read-only after the cause is gone. PostgreSQL sends these two values unasked."""
        status = self.connection.pgconn.parameter_status
        return b"on" in (status(b"default_transaction_read_only"), status(b"in_hot_standby"))

    def _is_closed_by_server(self) -> bool:
        """An idle connection has data to read only if the server has ended the session."""
        if monotonic() - self._last_answer_at < RECENT_ANSWER_SECONDS:
            return False
        poller = select.poll()
        poller.register(self.connection.fileno(), select.POLLIN)
        return bool(poller.poll(0))

    def _wait(self, connection: psycopg.Connection, *arguments: Any, **options: Any) -> Any:
        """Every exchange with the server passes through psycopg's `wait`, which has no default timeout."""
        try:
            result = psycopg.Connection.wait(connection, *arguments, **options)
        except psycopg.OperationalError:
            if connection.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
                raise
            connection.close()
            raise psycopg.OperationalError(
                f"PostgreSQL was silent for {options['timeout']} seconds."
            ) from None
        self._last_answer_at = monotonic()
        return result
