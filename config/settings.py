"""Django's settings, read from the environment.

By default the service is one process with SQLite. With DATABASE_URL and REDIS_URL it can be as many as needed.
"""

import gc
import os
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured

from config.secret import stored_secret

env = environ.Env()

# Standings and exports make millions of small objects and no cycles; by default Python would keep looking for some.
# Full collections are kept frequent all the same, or closed sockets' cycles would pile up for a whole evening.
gc.set_threshold(20_000, 10, 1)
# A write releases the GIL at every query. By default, a busy reader would keep it for 5 ms each time.
sys.setswitchinterval(0.001)

DATA_DIR = Path(env.str("CRAZY_BULLETS_DATA", "") or platformdirs.user_data_dir("crazy-bullets")).expanduser()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
# `env` would take a value that starts with "$" for the name of another variable.
SECRET_KEY = os.environ.get("SECRET_KEY") or stored_secret(DATA_DIR / "secret-key")
DEBUG = False

PUBLIC_URL = env.str("PUBLIC_URL", "").rstrip("/")
OPEN_TO_LAN, FIXED_HOST = False, ""  # `serve --lan` and `serve --host` set them.
SERVING_PORT = 0  # `serve` sets it.
NETWORK_FILE = DATA_DIR / "network.json"
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("ALLOWED_HOSTS", default=[])]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health/$", "^ready/$"]  # Monitors ask for these from behind the proxy.
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
SECURE_REFERRER_POLICY = "strict-origin"  # URLs can contain secret keys.
CSRF_FAILURE_VIEW = "frontend.views.errors.stale_form"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 6000  # The seeding form has a field for each player.

INSTALLED_APPS = [
    "config",
    "frontend",
    "tournaments",
    "gameplay",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.forms",
    "rest_framework",
    "drf_spectacular",
]
MIDDLEWARE = [
    "config.cors.PublicCors",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "frontend.sessions.SessionRenewal",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "frontend.policy.ContentPolicy",
]
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "accept-language", "cache-control", "content-type"]
CORS_EXPOSE_HEADERS = ["Retry-After", "Content-Disposition"]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "frontend.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "frontend.forms.rendering.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# STATIC_URL contains a hash of the files, so browsers can cache them for ever and never revalidate on a bad network.
STATIC_DIR = Path(__file__).parent.parent / "frontend" / "static"
_static = b"".join(path.read_bytes() for path in sorted(STATIC_DIR.rglob("*.*")))
STATIC_URL = f"/static/{sha256(_static).hexdigest()[:10]}/"

AUTH_USER_MODEL = "tournaments.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
SESSION_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("el", "Ελληνικά")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = env.str("TIME_ZONE", "") or tzlocal.get_localzone_name() or "UTC"

SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
if SENDS_MAIL:
    if not PUBLIC_URL:
        raise ImproperlyConfigured("EMAIL_URL needs PUBLIC_URL, for the links in the mail.")
    vars().update(env.email_url("EMAIL_URL"))
EMAIL_FROM = os.environ.get("EMAIL_FROM", "")
DEFAULT_FROM_EMAIL = EMAIL_FROM or f"no-reply@{urlsplit(PUBLIC_URL).hostname}"
EMAIL_TIMEOUT = 5

WEBHOOKS_ALLOW_LOCAL = env.bool("WEBHOOKS_ALLOW_LOCAL", False)

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "crazy-bullets.sqlite3",
}
if env.str("DATABASE_URL", ""):
    database = env.db("DATABASE_URL")
if database["ENGINE"].endswith("sqlite3"):
    database["ENGINE"] = "config.sqlite"
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Each thread keeps its own statements and pages. With the defaults, they would fill up for hours.
        "cached_statements": 32,
        # Laptops lose power, and macOS flushes the drive's own cache only with fullfsync.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON; PRAGMA cache_size=-512",
    }
else:
    database["CONN_HEALTH_CHECKS"] = True
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {})}
# Every thread that queries belongs to a fixed pool and keeps its own connection, so none waits for another's.
database["CONN_MAX_AGE"] = None
DATABASES = {"default": database}

REDIS_URL = env.str("REDIS_URL", "")
SEVERAL_PROCESSES = bool(REDIS_URL)
REDIS_TIMEOUT = 1.0  # nothing in Redis is worth a longer wait
REDIS_TIMEOUTS = {"socket_timeout": REDIS_TIMEOUT, "socket_connect_timeout": REDIS_TIMEOUT}
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "fragments",
        "OPTIONS": {"MAX_ENTRIES": 1200},  # Expired tables stay in memory until it is full.
    },
}
CHANNEL_LAYERS: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # A subscriber only reads, so without pings it would never notice that its server has gone.
            "CONFIG": {"hosts": [{"address": REDIS_URL, "health_check_interval": 5, **REDIS_TIMEOUTS}]},
        }
    }
    CACHES["default"] = {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}  # for senders; workers and beat keep trying
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "config.embedded.ThreadSafeLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "config.embedded:WakingTransport"

PULSE_FILE = env.str("PULSE_FILE", "")
CELERY_IMPORTS = ["config.heartbeat"]
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_POOL, CELERY_WORKER_CONCURRENCY = "threads", 6  # One tournament's long draw must not delay another's.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0  # With a limit, a worker with threads pauses for seconds after each batch.
CELERY_DB_REUSE_MAX = sys.maxsize  # Celery would reconnect for every task; `config.celery` checks the connection.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"celery": {}, "outgoing": {"routing_key": "outgoing"}}
CELERY_TASK_ROUTES = {"tournaments.tasks.send_*": {"queue": "outgoing"}}
TICK_SECONDS = 5
AUTOMATIC_BACKUPS = env.bool("AUTOMATIC_BACKUPS", True)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["tournaments.api.authentication.TokenOrSessionAuthentication"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsers.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_METADATA_CLASS": None,
    "COERCE_DECIMAL_TO_STRING": False,
    "EXCEPTION_HANDLER": "tournaments.api.errors.handle",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Crazy Bullets tournaments",
    "VERSION": "1",
    "DESCRIPTION": (
        "Anybody may read what is not private, also from a script on another site. To write, send "
        "`Authorization: Token …` with a token from your Account page. A refusal has a stable `code` and a `detail` "
        "to show.\n\n"
        "To follow a tournament, open the socket `/ws/tournaments/{id}/events/`. "
        "Games, leagues and online tables have one too."
    ),
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "defaultModelsExpandDepth": -1},
    "POSTPROCESSING_HOOKS": ["tournaments.api.reference.describe"],
}

LOG_LEVEL = env.str("LOG_LEVEL", "").upper() or "WARNING"
if LOG_LEVEL not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "plain", "level": LOG_LEVEL}},
    # Below WARNING, Uvicorn would log queries, and Celery every tick.
    "root": {"handlers": ["terminal"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        **{package: {"level": LOG_LEVEL} for package in ("config", "frontend", "tournaments", "gameplay")},
    },
}
