"""Works with no configuration. docs/settings.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from config import assets, environment
from config.server import network

DATA_DIR = environment.data_dir()
# Such as "https://example.org" and "/decide". Either can be empty.
PUBLIC_URL, SUB_PATH = environment.public_address()
REDIS_URL = environment.redis_url()
DEBUG = environment.flag("MIDDLEGROUND_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)

TRUSTED_PROXIES = environment.trusted_proxies()
IN_CONTAINER = environment.flag("MIDDLEGROUND_IN_CONTAINER")
TMDB_TOKEN = environment.text("TMDB_TOKEN")
TMDB_COUNTRIES = environment.countries("TMDB_COUNTRIES")
PLEX_TV_URL = environment.text("PLEX_TV_URL") or "https://plex.tv"
TMDB_API_URL = environment.text("TMDB_API_URL") or "https://api.themoviedb.org/3"
TMDB_IMAGE_URL = environment.text("TMDB_IMAGE_URL") or "https://image.tmdb.org/t/p"
# A stand-in, which gets every request that is meant for Wikimedia's hosts.
WIKIMEDIA_URL = environment.text("WIKIMEDIA_URL")
NOTIFY_ORIGINS = environment.origins("NOTIFY_ORIGINS")

INSTALLED_APPS = [
    "config",
    "groups",
    "recommender",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    *(["config.http.sub_path.CookiePathMiddleware"] if SUB_PATH else []),
    "django.middleware.security.SecurityMiddleware",
    "config.http.static_files.StaticFilesMiddleware",
    "config.http.caching.NeverCacheMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "groups.middleware.RefusalMiddleware",
    "groups.middleware.GuestMiddleware",
    "groups.middleware.VisitMiddleware",
    "axes.middleware.AxesMiddleware",
]

FORCE_SCRIPT_NAME = SUB_PATH or None
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [assets.ROOT / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_install = environment.install_name(SECRET_KEY, DATABASES["default"]["NAME"])

# The list-based Redis layer drops idle sockets and refuses bursts of joins; pub/sub does neither.
CHANNEL_LAYERS = {
    "default": (
        {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": _install},
        }
        if REDIS_URL
        else {"BACKEND": "channels.layers.InMemoryChannelLayer"}
    )
}

# Holds the rate limits' counts. They are skipped, not waited for, while Redis is away.
CACHES = {
    "default": (
        {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": _install,
            "OPTIONS": {"socket_timeout": 0.25, "socket_connect_timeout": 0.25},
        }
        if REDIS_URL
        else {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 50_000},
        }
    )
}

# Language and time

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
USE_I18N = True
LOCALE_PATHS = [Path(__file__).parent.parent / "groups/locale"]
TIME_ZONE = "UTC"
USE_TZ = True

# Static files: `serve` compresses each version into the data folder. With DEBUG they come
# straight from the source, so that an edit shows on the next reload.

STATICFILES_DIRS = [assets.ROOT / "static"]
_fingerprint = assets.fingerprint(assets.ROOT / "static")
STATIC_URL = f"{SUB_PATH}/static/{_fingerprint}/"
STATIC_ROOT = DATA_DIR / "static-editions" / _fingerprint
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedStaticFilesStorage"},
}
SERVESTATIC_MIMETYPES = {".webmanifest": "application/manifest+json"}
SERVESTATIC_MAX_AGE = 0 if DEBUG else 365 * 24 * 60 * 60

# Security

ALLOWED_HOSTS = [*network.own_names(), *environment.names("ALLOWED_HOSTS")]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# Cookies ignore ports, so Django's usual names would clash with other sites on this host.
CSRF_COOKIE_NAME = "middleground_csrf"
SESSION_COOKIE_NAME = "middleground_admin"
LANGUAGE_COOKIE_NAME = "middleground_language"
MESSAGE_STORAGE = "config.http.message_storage.OwnCookieStorage"

_https = PUBLIC_URL.startswith("https://")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_REDIRECT_EXEMPT = [r"(^|/)healthz$"]
SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60 if _https else 0
# HSTS for subdomains, and preloading, would bind sites that are not ours.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Over plain HTTP browsers ignore this header, and log an error about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None
SECURE_REFERRER_POLICY = "same-origin"

_tmdb_logo = ["https://www.themoviedb.org"] if TMDB_TOKEN else []
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:", *_tmdb_logo],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]

# Wrong passwords lock out the address, not the name, which would let anyone lock out the admin.
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "config.views.lockout.locked_out"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False

# Logging

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "redacted": {
            "()": "config.logs.RedactingFormatter",
            "fmt": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {
        "brief_refusals": {"()": "config.logs.BriefRefusals"},
        "brief_outages": {"()": "config.logs.BriefOutages"},
    },
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "redacted",
            "filters": ["brief_refusals", "brief_outages"],
        }
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # It would name channels, and the console already shows what failed.
        "apprise": {"level": "CRITICAL"},
        # Every 404 would be a warning.
        "django.request": {"level": "ERROR"},
    },
}
