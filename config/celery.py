"""The Celery app that tasks are sent through. `config.workers` runs them."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

app = Celery("tabletop")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's "current" app is per thread, and tasks are sent from several.
app.set_default()
