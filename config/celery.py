"""The Celery app. Tasks are sent through `app`, and `celery -A config.celery worker` runs them."""

import os

import django
from celery import Celery, signals
from django.apps import apps

from config.failures import one_line_failures

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Celery prefers these to its configuration, so one that is meant for another program would divert our tasks.
for variable in ("BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND", "LOADER"):
    os.environ.pop(f"CELERY_{variable}", None)


def make_app() -> Celery:
    # Celery's Django fix-up would reconnect to the database for every task, and put the current
    # folder on the import path. `config.runtime.workers` looks after connections instead.
    made = Celery("tabletop", set_as_current=False, fixups=[], include=["games.workers.tasks"])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


@signals.import_modules.connect
def set_up_django(**_: object) -> None:
    """Django is not set up yet only under Celery's own command."""
    if not apps.ready:
        django.setup()
        import config.runtime.stock_worker  # noqa: F401  (it connects to that command's signals)


with one_line_failures():
    app = make_app()
app.set_default()
