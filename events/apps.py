from django.apps import AppConfig
from django.core import checks
from django.db.models.signals import post_migrate

from events import triggers


class EventsConfig(AppConfig):
    name = "events"

    def ready(self) -> None:
        post_migrate.connect(triggers.install_after_migrating, sender=self)
        checks.register(triggers.check, checks.Tags.database)
