from django.apps import AppConfig
from django.core.signals import request_started

from config.database import drop_closed_connection


class Wiring(AppConfig):
    name = "config"

    def ready(self) -> None:
        import config.celery  # noqa: F401  (importing it makes it the app that tasks are sent through)

        request_started.connect(drop_closed_connection)
