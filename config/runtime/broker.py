"""Checks that a worker can use Redis."""

import logging
import ssl
import time

import redis
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from events.bus.redis import client

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


def ping_error() -> redis.RedisError | None:
    try:
        client(settings.REDIS_URL).ping()
    except redis.RedisError as error:
        return error
    return None


def require() -> None:
    """Raise for an error that waiting can't fix. A Redis that is only down may come back."""
    if not settings.REDIS_URL:
        raise ImproperlyConfigured(
            "A worker needs REDIS_URL. Without it, the web server runs the bots itself."
        )
    error = ping_error()
    is_refusal = isinstance(error, redis.AuthenticationError | redis.ResponseError)
    if error and (
        is_refusal or isinstance(error.__context__, ssl.SSLCertVerificationError | FileNotFoundError)
    ):
        raise ImproperlyConfigured(f"can't use the Redis at REDIS_URL: {error}")


def wait() -> None:
    if error := ping_error():
        log.warning("Waiting for Redis: %s", error)
        while ping_error():
            time.sleep(RETRY_SECONDS)
