"""Celery's wiring. Tasks are sent through `app`, and `config.workers` runs them."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")


def make_app() -> Celery:
    # Celery's Django fix-up would reconnect to the database for every task, and put the current
    # folder on the import path. `config.workers` looks after connections instead.
    made = Celery("tabletop", set_as_current=False, fixups=[], include=["games.tasks"])
    made.config_from_object("django.conf:settings", namespace="CELERY")
    return made


app = make_app()
app.set_default()
