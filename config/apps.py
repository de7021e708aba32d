from django.apps import AppConfig
from django.core.signals import request_started
from django.db import connection

from config.database import drop_closed_connection


class Wiring(AppConfig):
    name = "config"

    def ready(self) -> None:
        from celery.signals import task_prerun

        import config.celery  # noqa: F401  (importing it makes it the app that tasks are sent through)

        if connection.vendor == "postgresql":
            request_started.connect(drop_closed_connection)
            task_prerun.connect(drop_closed_connection)
