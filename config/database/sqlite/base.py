from django.db.backends.sqlite3 import base

from config.database.backend import PersistentWrapper


class DatabaseWrapper(PersistentWrapper, base.DatabaseWrapper):
    def init_connection_state(self) -> None:
        super().init_connection_state()
        if self.statement_timeout:
            self.connection.execute(f"PRAGMA busy_timeout={self.statement_timeout * 1000}")
