"""DATABASE_URL and REDIS_URL. Each is parsed once, by libpq or redis-py, so that every library agrees."""

import re
from typing import Any
from urllib.parse import quote, urlsplit

import psycopg
import redis
from psycopg.conninfo import conninfo_to_dict
from redis.connection import parse_url

from config.environment import variables as env

ESCAPING = "with any @ / ? # % in its password percent-encoded"
DJANGO_NAMES = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}

# The options of redis-py that Celery can pass on.
REDIS_TRANSPORT = {
    *("client_name", "health_check_interval", "retry_on_timeout"),
    *("socket_connect_timeout", "socket_keepalive", "socket_timeout"),
}
REDIS_TLS = {
    *("ssl_ca_certs", "ssl_ca_path", "ssl_cert_reqs", "ssl_certfile", "ssl_check_hostname"),
    *("ssl_ciphers", "ssl_keyfile", "ssl_min_version", "ssl_password"),
}


def postgres(name: str) -> dict[str, Any] | None:
    """An entry for Django's DATABASES."""
    url = env.text(name)
    if url is None:
        return None
    expected = f"a URL like postgres://user:password@host:5432/name, {ESCAPING} and only libpq's parameters"
    try:
        given = conninfo_to_dict(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except (psycopg.Error, UnicodeError):
        env.refuse(name, expected)
    # Part of an unescaped password ends up in the host or the port, which a connection error would quote.
    has_address = "@" not in str(given.get("host"))[1:] and re.fullmatch(
        "[0-9,]*", str(given.get("port", ""))
    )
    if not (given.get("dbname") and has_address):
        env.refuse(name, expected)
    database = {key: given.pop(keyword, "") for keyword, key in DJANGO_NAMES.items()}
    return database | {"ENGINE": "config.database.postgresql", "OPTIONS": given}


def redis_url(name: str) -> str | None:
    example = f"redis://host:6379/0, {ESCAPING}"
    url = env.url(name, ("redis", "rediss"), example)
    if url is None:
        return None
    try:
        given = _redis_arguments(url)
    except ValueError:
        env.refuse(name, f"a URL like {example}")
    parts = urlsplit(url)
    if "/" in given["host"] or parts.fragment or not re.fullmatch(r"/?[0-9]*", parts.path):
        env.refuse(name, f"a URL like {example}")
    known = {"db", "username", "password"} | REDIS_TRANSPORT | (REDIS_TLS if _has_tls(given) else set())
    if not {parameter.partition("=")[0] for parameter in parts.query.split("&") if parameter} <= known:
        env.refuse(name, f"a URL with no parameters but {', '.join(sorted(known))}")
    try:
        # This checks the values, and does not connect yet.
        redis.ConnectionPool(**given).make_connection()
    except (redis.RedisError, TypeError, ValueError):
        env.refuse(name, "a URL whose parameters have values that redis-py accepts")
    return url


def celery_broker(url: str) -> tuple[str, dict[str, Any], dict[str, Any] | None]:
    """Celery's broker URL, transport options and TLS options for a Redis URL.

    Celery reads URLs in its own way: it splits them at a semicolon, takes their parameters for its own
    arguments, and checks no certificate unless it is told to.
    """
    given = _redis_arguments(url)
    user, password = (quote(given.get(part, ""), safe="") for part in ("username", "password"))
    host = f"[{given['host']}]" if ":" in given["host"] else quote(given["host"], safe="")
    broker = f"redis://{user}:{password}@{host}:{given.get('port', 6379)}/{given.get('db', 0)}"
    transport = {key: value for key, value in given.items() if key in REDIS_TRANSPORT}
    tls = {"ssl_cert_reqs": "required"} | {key: value for key, value in given.items() if key in REDIS_TLS}
    return broker, transport, tls if _has_tls(given) else None


def _redis_arguments(url: str) -> dict[str, Any]:
    return dict(parse_url(url))  # type: ignore[no-untyped-call]


def _has_tls(arguments: dict[str, Any]) -> bool:
    return arguments.get("connection_class") is redis.SSLConnection
