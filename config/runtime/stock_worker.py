"""Adds the checks at start and the sweep to `celery -A config.celery worker`."""

import threading

from celery import signals

from config.database import lifecycle
from config.diagnostics.failures import one_line_failures
from config.runtime import broker, workers

_stopped = threading.Event()


@signals.celeryd_init.connect
def prepare(**_: object) -> None:
    with one_line_failures():
        broker.require()
        lifecycle.prepare()


@signals.worker_ready.connect
def start_sweep(**_: object) -> None:
    threading.Thread(target=workers.sweep_until, args=(_stopped,), name="sweep", daemon=True).start()


@signals.worker_shutdown.connect
def stop_sweep(**_: object) -> None:
    _stopped.set()
