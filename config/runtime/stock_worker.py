"""Adds the checks at start, the sweep and the heartbeats to `celery -A config.celery worker`."""

import threading
from contextlib import ExitStack
from typing import Any

from celery import signals

from config.database import lifecycle
from config.diagnostics.failures import one_line_failures
from config.runtime import broker, uptime, workers

_stopped = threading.Event()
_heartbeats = ExitStack()


@signals.celeryd_init.connect
def prepare(**_: object) -> None:
    with one_line_failures():
        broker.require()
        lifecycle.prepare()


@signals.worker_ready.connect
def start_threads(sender: Any, **_: object) -> None:
    threading.Thread(target=workers.sweep_until, args=(_stopped,), name="sweep", daemon=True).start()
    _heartbeats.enter_context(uptime.of_worker(sender.app.amqp.queues.consume_from))


@signals.worker_shutdown.connect
def stop_threads(**_: object) -> None:
    _stopped.set()
    _heartbeats.close()
