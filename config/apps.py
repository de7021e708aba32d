from django.apps import AppConfig
from django.core.cache import close_caches
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, reset_queries
from django.db.backends.signals import connection_created

from config.database import drop_closed_connection
from config.timeouts import set_timeouts


class TabletopConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401  (importing it makes it the app that tasks are sent through)

        connection_created.connect(set_timeouts)
        request_started.connect(drop_closed_connection)
        # No query log or cache is in use, and connections are checked at the end of a request too.
        request_started.disconnect(reset_queries)
        request_started.disconnect(close_old_connections)
        request_finished.disconnect(close_caches)
