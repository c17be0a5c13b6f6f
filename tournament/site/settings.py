"""Django's settings. A venue changes them through the environment only."""

import hashlib
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.conf.locale import LANG_INFO

from tournament.site import environment

_env = environment.read()
HOME = _env.home
BACKUP_FOLDER = _env.backup_folder
DEMO = _env.demo
HTTPS = _env.https
DISCOVERY = _env.discovery
REDIS_URL = _env.redis_url
SITE_URL = _env.url
PUBLIC_URL = _env.public_url or _env.url

# A wheel carries the templates and static files inside the package; a checkout has them beside it.
_package = Path(__file__).resolve().parent.parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
STATIC_ROOT = _assets / "static"
_files = sorted(path for folder in ("static", "templates") for path in (_assets / folder).rglob("*") if path.is_file())
BUILD = hashlib.sha256(b"".join(path.read_bytes() for path in _files)).hexdigest()[:10]
STATIC_URL = f"/static/{BUILD}/"  # so that browsers may keep the files for ever

DEBUG = False
VENUE_KEY = _env.secret_key  # a standby has it too
# A log-in made over plain HTTP may have been overheard, so it does not count once there is HTTPS.
SECRET_KEY = f"{_env.secret_key}:https" if HTTPS else _env.secret_key
ROOT_URLCONF = "tournament.site.urls"
ASGI_APPLICATION = "tournament.site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
APPEND_SLASH = False
LANGUAGE_CODE = "en"
LOCALE_PATHS = [_package / "locale"]  # so that these come before Django's own words
_translated = sorted(path.parents[1].name for path in _package.glob("locale/*/LC_MESSAGES/django.mo"))
LANGUAGES = [(code, LANG_INFO.get(code, {}).get("name_local", code).capitalize()) for code in ("en", *_translated)]
TIME_ZONE = _env.time_zone
USE_TZ = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "axes",
    "tournament",
    "tables",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "tournament.site.language.Language",
    *(["tournament.site.https.SendsStaffToHttps"] if HTTPS else []),
    "django.middleware.gzip.GZipMiddleware",
    "tournament.site.content_policy.ContentPolicy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "axes.middleware.AxesMiddleware",
    "tournament.site.failures.Failures",
    "tournament.site.off_duty.OffDuty",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "OPTIONS": {
            "context_processors": ["django.template.context_processors.request", "tournament.pages.context.page"],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "tournament.pages.filters"],
        },
    }
]

DATABASES: dict[str, dict[str, Any]]
if _env.postgresql:
    _options = {
        "connect_timeout": 3,
        "prepare_threshold": 2,  # only for the statements of tables/prepared.py
        **_env.postgresql.get("OPTIONS", {}),
        # A command gives up before a tablet does, and a process that has frozen loses its locks. The last value wins.
        "options": f"-c lock_timeout=5s -c idle_in_transaction_session_timeout=30s {_env.postgresql_options}",
        # The pool doubles its pause between tries to reconnect. If it gives up early, the next request starts afresh.
        "pool": {"min_size": 2, "max_size": 16, "timeout": 8, "reconnect_timeout": 7},
    }
    DATABASES = {"default": _env.postgresql | {"ENGINE": "tournament.site.postgresql", "OPTIONS": _options}}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": HOME / "deadbutton.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                # Without fullfsync, macOS leaves a commit in the drive's cache.
                "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }

if REDIS_URL:
    # The plain Redis layer drops idle sockets under redis-py 8, so the pub/sub one carries the hints.
    _host = {"address": REDIS_URL, "socket_timeout": None, "socket_connect_timeout": 2, "max_connections": 20}
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [_host], "prefix": "deadbutton"},
        }
    }

AUTH_USER_MODEL = "tournament.Staff"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/login"
LOGIN_REDIRECT_URL = "/"
LOGOUT_REDIRECT_URL = "/login"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "tournament.pages.access.name_tried"
AXES_LOCKOUT_TEMPLATE = "access/locked.html"
AXES_DISABLE_ACCESS_LOG = True

# Cookies ignore the port, so the demo needs names of its own beside a real room on one machine.
_cookie = "deadbutton_demo" if DEMO else "deadbutton"
SESSION_COOKIE_NAME = f"{_cookie}_staff"
CSRF_COOKIE_NAME = f"{_cookie}_csrf"
TABLET_COOKIE_NAME = f"{_cookie}_tablet"

# A card room's server is reached by whatever private address it has, unless a name is given.
_named = [urlsplit(url).hostname for url in (SITE_URL, PUBLIC_URL) if url]
ALLOWED_HOSTS = [*_named, "localhost", "127.0.0.1"] if SITE_URL else ["*"]
BEHIND_TLS = bool(SITE_URL and SITE_URL.startswith("https:"))
if BEHIND_TLS:
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers log an error for it on plain HTTP
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "object-src": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'self'"],
    }
}

LARGEST_BODY = 10 * 2**20 + 2**16  # a 10 MB file and its envelope
LARGER_BODIES = {f"/api/v1/tools/read-{kind}": 40 * 2**20 + 2**16 for kind in ("members", "exclusions")}
DATA_UPLOAD_MAX_MEMORY_SIZE = LARGEST_BODY

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname:7} {message}", "style": "{", "datefmt": "%F %T"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "tournament": {"level": "INFO"},
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "bs4.dammit": {"level": "ERROR"},  # it warns of every empty upload
        "channels_redis": {"level": "CRITICAL"},  # a traceback a second while Redis is down; the relay says it once
        "psycopg.pool": {"level": "ERROR"},
        "zeroconf": {"level": "CRITICAL"},  # a traceback for each packet while a network is down
    },
}
