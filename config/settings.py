"""Every setting. docs/settings.md describes the variables that are read here."""

from importlib import metadata
from pathlib import Path
from typing import Any

from corsheaders.defaults import default_headers
from django.utils.functional import SimpleLazyObject

from config.environment import connection_urls, issuers, mail, passkeys
from config.environment import variables as env
from config.environment.data_dir import stored_secret_key

DEBUG = False
DATA_DIR = Path(env.text("TABLETOP_DATA_DIR") or "data").expanduser().resolve()
REDIS_URL = connection_urls.redis_url("REDIS_URL")
PORT = env.number("PORT", 8000, 0, 65535)
WEB_THREADS = env.number("TABLETOP_WEB_THREADS", 4, 1, 256)
THROTTLE = env.switch("TABLETOP_THROTTLE", True)
IDLE_SECONDS = env.number("TABLETOP_IDLE_SECONDS", 3 * 24 * 3600, 1, 365 * 24 * 3600)
METRICS_TOKEN = env.secret("TABLETOP_METRICS_TOKEN", 16)

GIVEN_SECRET_KEY = env.secret("TABLETOP_SECRET_KEY", 32)
if REDIS_URL and not GIVEN_SECRET_KEY:
    env.refuse("TABLETOP_SECRET_KEY", "set with REDIS_URL, to one value for every process")
SECRET_KEY = GIVEN_SECRET_KEY or SimpleLazyObject(lambda: stored_secret_key(DATA_DIR))

WEBHOOK_URL = env.url("TABLETOP_WEBHOOK_URL", ("http", "https"), "https://example.com/hooks")
WEBHOOK_SECRET = env.webhook_secret("TABLETOP_WEBHOOK_SECRET")
if WEBHOOK_URL and not WEBHOOK_SECRET:
    env.refuse("TABLETOP_WEBHOOK_SECRET", "set with TABLETOP_WEBHOOK_URL")
WEBHOOK_KINDS = env.items(
    "TABLETOP_WEBHOOK_KINDS",
    "your_turn|clock_low|invitation|request|activity|match_finished",
    "your_turn, clock_low, invitation, request, activity and match_finished",
) or ["your_turn", "match_finished"]

# Signing in, and notices

SIGN_UP = env.choice("TABLETOP_SIGN_UP", "open", ("open", "invite"))
PUBLIC_URL = env.origin("TABLETOP_PUBLIC_URL")
SMTP_SERVER = mail.smtp_server("TABLETOP_EMAIL_URL")
EMAIL_FROM = mail.sender("TABLETOP_EMAIL_FROM", PUBLIC_URL)
if SMTP_SERVER and not PUBLIC_URL:
    env.refuse("TABLETOP_PUBLIC_URL", "set with TABLETOP_EMAIL_URL, for the links in mail")
PASSKEY_ORIGINS = passkeys.origins("TABLETOP_PASSKEY_ORIGINS")
OIDC_ISSUERS = issuers.oidc_issuers("TABLETOP_OIDC_ISSUERS")
PUSH_HOSTS = env.items(
    "TABLETOP_PUSH_HOSTS", r"[a-z0-9_.-]+(:[0-9]+)?", "host names, each with or without a port"
)
# A notice waits this long for more changes to its match.
NOTICE_SECONDS = env.number("TABLETOP_NOTICE_SECONDS", 10, 0, 3600)

# The store

POSTGRES_OPTIONS = {
    "server_side_binding": True,
    "prepare_threshold": 1,
    "connect_timeout": 2,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 10_000,
    "application_name": "tabletop",
}
SQLITE_PRAGMAS = [
    "journal_mode=WAL",
    "synchronous=FULL",
    # On macOS, a plain fsync leaves the data in the drive's cache.
    "fullfsync=ON",
    # The write-ahead log grows while a long read, such as a backup, is open. This shrinks it afterwards.
    f"journal_size_limit={4 * 2**20}",
    "secure_delete=ON",
]
SQLITE: dict[str, Any] = {
    "ENGINE": "config.database.sqlite",
    "NAME": DATA_DIR / "tabletop.sqlite3",
    "OPTIONS": {
        "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    },
}
if database := connection_urls.postgres("DATABASE_URL"):
    database["OPTIONS"] = POSTGRES_OPTIONS | database["OPTIONS"]
DATABASES = {"default": (database or SQLITE) | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Hosts, proxies, HTTPS and CORS

GIVEN_HOSTS = env.items(
    "TABLETOP_ALLOWED_HOSTS", r"\*|[a-z0-9_.-]+|\[[0-9a-f:.]+\]", "host names with no scheme or port"
)
ALLOWED_HOSTS = GIVEN_HOSTS or [".localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = env.number("TABLETOP_TRUSTED_PROXIES", 0, 0, 10)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if TRUSTED_PROXIES else None

HTTPS = env.switch("TABLETOP_HTTPS", False)
if HTTPS and not TRUSTED_PROXIES:
    env.refuse("TABLETOP_TRUSTED_PROXIES", "1 or more with TABLETOP_HTTPS, since a proxy ends TLS")
if HTTPS and not GIVEN_HOSTS:
    env.refuse("TABLETOP_ALLOWED_HOSTS", "set with TABLETOP_HTTPS")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]

# The API takes bearer tokens and no cookies, so a page of any origin may call it by default.
CORS_ALLOWED_ORIGINS = env.items(
    "TABLETOP_CORS_ORIGINS", r"\*|[a-z][a-z0-9+.-]*://[^/?#*]+", "origins like https://play.example.com"
)
if "*" in CORS_ALLOWED_ORIGINS:
    CORS_ALLOWED_ORIGINS = []
CORS_ALLOW_ALL_ORIGINS = not CORS_ALLOWED_ORIGINS
CORS_URLS_REGEX = r"^/api/"
CORS_ALLOW_HEADERS = [
    *default_headers,
    *("cache-control", "idempotency-key", "if-none-match", "last-event-id", "prefer", "x-request-id"),
]
CORS_EXPOSE_HEADERS = [
    *("Content-Disposition", "Date", "ETag", "Idempotent-Replay", "Location"),
    *("Preference-Applied", "Retry-After", "X-Request-ID"),
]

# Django

INSTALLED_APPS = [
    "config",
    "events",
    "games",
    "games.worlds",
    "api",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
SECURITY = "django.middleware.security.SecurityMiddleware"
SKIP_FOR_API = "api.http.middleware.skip_page_middleware"
MIDDLEWARE = [
    "api.http.middleware.observe",
    "api.http.middleware.CorsMiddleware",
    "api.http.middleware.check_host",
    # Requests under /api/v1/ skip Django's entries below SKIP_FOR_API. They need SECURITY only for HTTPS.
    *([SECURITY, SKIP_FOR_API] if HTTPS else [SKIP_FOR_API, SECURITY]),
    "api.web.static_files.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "api.http.middleware.strip_trailing_slash",
]
ROOT_URLCONF = "config.urls"
APPEND_SLASH = False
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Static files are served from where they are installed, so there is no collectstatic step.
STATIC_URL = "/static/"
_API = Path(__file__).parent.parent / "api"
STATICFILES_DIRS = [_API / "web" / "static", ("kit", _API / "kit" / "src")]
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_SCHEMA_CLASS": "api.openapi.operations.Schema",
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.accounts.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_THROTTLE_CLASSES": ["api.http.throttling.WriteThrottle"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "EXCEPTION_HANDLER": "api.http.exception_handler.handle",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Rainbow Tabletop",
    "DESCRIPTION": "Turn-based tabletop games with histories that anyone can verify.",
    "VERSION": metadata.version("rainbow-tabletop"),
    "LICENSE": {"name": "MIT"},
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "PATH_CONVERTER_OVERRIDES": {"id": {"type": "string", "format": "uuid"}},
    "POSTPROCESSING_HOOKS": ["api.openapi.document.finish"],
}

LOG_LEVEL = env.choice("TABLETOP_LOG_LEVEL", "info", ("debug", "info", "warning", "error")).upper()
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {"()": "config.diagnostics.logs.JsonFormatter"},
        "plain": {"()": "config.diagnostics.logs.PlainFormatter"},
    },
    "handlers": {"stderr": {"class": "config.diagnostics.batching.BatchingHandler", "formatter": "json"}},
    # Libraries stay at warnings: below that they print URLs and task arguments.
    "root": {"handlers": ["stderr"], "level": "ERROR" if LOG_LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        **{name: {"level": LOG_LEVEL} for name in ("api", "config", "events", "games")},
        "django": {"handlers": [], "level": "ERROR"},
        # Its lines hold URLs, and so stream tickets and invite codes.
        "uvicorn.access": {"handlers": [], "propagate": False},
    },
}

# Celery only wakes workers. The database knows what is due, so a lost message costs only time.

CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {"polling_interval": 0.01}
if REDIS_URL:
    CELERY_BROKER_URL, given_options, CELERY_BROKER_USE_SSL = connection_urls.celery_broker(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "socket_timeout": 5,
        "socket_connect_timeout": 2,
        "max_retries": 0,
        "ack_emulation": False,
        # Pings find a connection that has gone silent. By default that takes up to 50 s.
        "health_check_interval": 2,
        **given_options,
    }
# Celery's own command copies a stray CELERY_BROKER to CELERY_BROKER_URL, and these two override that.
CELERY_BROKER_READ_URL = CELERY_BROKER_WRITE_URL = CELERY_BROKER_URL
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
