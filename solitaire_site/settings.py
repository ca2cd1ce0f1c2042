"""Settings, read from the environment. docs/operating.md lists the variables."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from solitaire_site import catalogues, environment
from solitaire_site.data_folder import site_tag, static_version, stored_secret
from solitaire_site.environment import choice, text, url

django_stubs_ext.monkeypatch()  # Lets Django's classes take type arguments.

PACKAGE = Path(__file__).resolve().parent
DATA_DIR = Path(text("SOLITAIRE_DATA_DIR", "solitaire-data")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)

SECRET_KEY = text("SECRET_KEY") or stored_secret(DATA_DIR)
SECRET_IS_GENERATED = not text("SECRET_KEY")
if SECRET_KEY.startswith("$") and (DATA_DIR / "secret").exists():
    # Release 0.1 ignored such a key, so its sessions are signed with the generated one.
    SECRET_KEY_FALLBACKS = [stored_secret(DATA_DIR)]
SITE_URL = environment.site_url()
LISTEN_HOST = "127.0.0.1"  # `serve` puts its --host here.
BEHIND_PROXY = choice("SOLITAIRE_PROXY", "off", "on") == "on"
LIMITS = choice("SOLITAIRE_LIMITS", "on", "off") == "on"
LOG_LEVEL = choice("SOLITAIRE_LOG_LEVEL", "warning", "debug", "info", "warn", "error", "critical")

# The ways to start a game. Each is an app with a `mode.py`; see games/play/modes.py.
MODES = ["games.practice", "games.daily", "games.races", "games.tournaments", "games.offline"]

INSTALLED_APPS = [
    "games.operations",  # First, since its commands replace some of Django's.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",  # For its page of the API, from local files.
    "games.web",
    "games.web.limits",
    "games.web.derived",
    "games.live",
    "games.players",
    "games.players.table_settings",
    "games.deals",
    "games.play",
    "games.play.replays",
    "games.lessons",
    *MODES,
    "games.leaderboards",
    "games.leaderboards.leagues",
    "games.coach",
    "games.friends",
    "games.puzzles",
    "games.fairplay",
    "games.progress",
    "games.pages",
    "games.accounts",
    "games.operations.tools",
    "solitaire_site",
]
MIDDLEWARE = [
    "games.web.records.record_requests",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "games.web.middleware.content_security_policy",
    "games.web.repeats.Repeats",
    "games.web.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.web.languages.Languages",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.zones.in_visitors_zone",
    "games.web.middleware.Refusals",
]
ROOT_URLCONF = "solitaire_site.urls"
ASGI_APPLICATION = "solitaire_site.asgi.application"
BUILT_IN_TAGS = ["formats", "links", "modules", "scores", "slots"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, and beside it in a checkout.
        "DIRS": [PACKAGE / "templates", PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                *(f"games.web.templatetags.{name}" for name in BUILT_IN_TAGS),
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "games.web.forms.Renderer"
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = catalogues.languages()
LOCALE_PATHS = [catalogues.SOURCES, catalogues.compile_into(DATA_DIR / "languages")]
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"

DATABASES: dict[str, dict[str, Any]] = {
    "default": environment.database()
    or {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "solitaire.sqlite3"}
}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"] |= {
        "ENGINE": "games.operations.server.sqlite",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # Each thread has a cache of pages, which any other's write empties. So it is small.
            "init_command": "PRAGMA journal_mode=WAL;PRAGMA synchronous=FULL;PRAGMA cache_size=100",
            # A transaction that asks for the write lock late is refused it instead of waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "cached_statements": 64,
        },
    }
else:
    DATABASES["default"] |= {
        "ENGINE": "games.operations.server.postgresql",
        "OPTIONS": {
            "connect_timeout": 3,
            **DATABASES["default"].get("OPTIONS", {}),
            "pool": {
                "min_size": 2,
                "max_size": 15,  # One for each of a server's threads.
                "timeout": 10,
                # Start again each second. Left to itself, the pool waits twice as long each time.
                "reconnect_timeout": 1,
                "reconnect_failed": lambda pool: pool.check(),
            },
        },
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Tells this site from others that share its host's cookies, or its Redis.
SITE_TAG = site_tag(SECRET_KEY, DATABASES["default"]["NAME"])

if REDIS_URL := url("REDIS_URL", "redis", "rediss", "unix"):
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": f"solitaire-{SITE_TAG}."},
        }
    }

STATIC_VERSION = static_version(PACKAGE.parent / "games", catalogues.VERSION)
STATIC_URL = f"/static/{STATIC_VERSION}/"
PUBLIC_DIR = Path(text("SOLITAIRE_PUBLIC_DIR") or DATA_DIR).expanduser().resolve()
STATIC_ROOT = PUBLIC_DIR / "static" / STATIC_VERSION
STORAGES = {"staticfiles": {"BACKEND": "games.operations.server.static.Storage"}}

AUTH_USER_MODEL = "players.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "players:signin"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_NAME = f"solitaire-session-{SITE_TAG}"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # A guest has nothing else. Browsers allow no more.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

SENDS_MAIL = bool(text("EMAIL_URL"))
if SENDS_MAIL and not SITE_URL:
    raise ImproperlyConfigured("EMAIL_URL needs SOLITAIRE_URL, for the links in the mail.")
globals().update(environment.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.sender(f"solitaire@{urlsplit(SITE_URL).hostname}")

ALLOWED_HOSTS = [split_domain_port(urlsplit(SITE_URL).netloc)[0] or "*"]
if SITE_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # HSTS binds this host alone. Its subdomains may be other people's, and preloading is for good.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "json": {
            "()": "pythonjsonlogger.json.JsonFormatter",
            "fmt": "%(levelname)s %(name)s %(message)s",
            "timestamp": True,
        }
    },
    "filters": {"paths": {"()": "games.web.records.WithoutPaths"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "json", "filters": ["paths"]}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # These quote paths, or give a traceback for a client's mistake.
        "daphne": {"level": "ERROR"},
        "channels_redis": {"level": "CRITICAL"},  # The relay says so when Redis is down.
        "django.security": {"level": "CRITICAL"},
        "games": {"level": LOG_LEVEL.upper()},
    },
}
