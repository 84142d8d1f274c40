"""Everything here has a working default. docs/reference/server.md lists the environment variables."""

from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_dir

from scorekeeper.server import catalogues, data_folder, environment, limits

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = data_folder.prepare(
    environment.text("SCOREKEEPER_DATA_DIR") or user_data_dir("scorekeeper", appauthor=False)
)
SECRET_KEY = environment.text("SCOREKEEPER_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
DEBUG = environment.switch("SCOREKEEPER_DEBUG", default=False)
PUBLIC_URL = environment.origin("SCOREKEEPER_PUBLIC_URL")
TRUSTED_PROXIES = environment.networks("SCOREKEEPER_TRUSTED_PROXIES")
RATE_LIMITS = environment.switch("SCOREKEEPER_RATE_LIMITS", default=True)
MOST_STREAMS = environment.count("SCOREKEEPER_MAX_STREAMS", default=10_000)
KEEP_BACKUPS = environment.count("SCOREKEEPER_KEEP_BACKUPS", default=14, least=0)
INVITE = environment.text("SCOREKEEPER_INVITE")
CONTACT = environment.text("SCOREKEEPER_CONTACT")

OWN_APPS = ["tables", "events", "statistics", "imports"]
INSTALLED_APPS = [
    "django.forms",
    "scorekeeper",
    *(f"scorekeeper.{app}" for app in OWN_APPS),
    "django_htmx",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "scorekeeper.server.middleware.health_by_any_name",
    "scorekeeper.server.middleware.lean_static_files",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "scorekeeper.server.languages.own_language",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scorekeeper.server.middleware.page_headers",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "scorekeeper.play.devices.device_cookie",
    "scorekeeper.play.admission.invitation_cookie",
    "scorekeeper.play.errors.ErrorMiddleware",
    "scorekeeper.server.allowances.metered",
]
ROOT_URLCONF = "scorekeeper.urls"
WSGI_APPLICATION = "scorekeeper.wsgi.application"
# So that templates/django/forms/ takes the place of Django's own.
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "scorekeeper.play.filters",
            ],
        },
    }
]
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
TIME_ZONE = "UTC"

CATALOGUES = catalogues.found_in(_PACKAGE / "locale")
LANGUAGES = catalogues.languages_of(CATALOGUES)
LANGUAGE_CODE = "en"
LOCALE_PATHS = [DATA_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "scorekeeper_language"
LANGUAGE_COOKIE_AGE = 400 * 24 * 3600  # The longest that browsers allow.
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"

DATABASES = environment.databases(DATA_DIR)
# In files, since the worker that is asked about a long job may not be the one that is doing it.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    "progress": {
        "BACKEND": "django.core.cache.backends.filebased.FileBasedCache",
        "LOCATION": DATA_DIR / "progress",
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "scorekeeper.server.assets.AssetStorage"}}
WHITENOISE_ALLOW_ALL_ORIGINS = False

# At home, phones reach the server by whatever name the network gives it. That is safe because
# nothing opens without a link or a cookie, and no address is ever mailed or stored.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    _host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]

HTTPS_ONLY = PUBLIC_URL.startswith("https://")
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS_ONLY
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS_ONLY else 0
# These bind other sites under the same name, and are slow to undo. Django's checks urge both.
_hsts = environment.choice("SCOREKEEPER_HSTS", "host", "subdomains", "preload")
SECURE_HSTS_INCLUDE_SUBDOMAINS = _hsts != "host"
SECURE_HSTS_PRELOAD = _hsts == "preload"
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
if not HTTPS_ONLY:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # On plain http, browsers ignore it and log an error.
CSRF_COOKIE_NAME = "scorekeeper_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "scorekeeper.play.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MOST_BODY_BYTES
# Only a longer import than this needs room on the disk for a second copy.
FILE_UPLOAD_MAX_MEMORY_SIZE = 21_000_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "scorekeeper.server.logs.DiscreetFormatter"}},
    "filters": {"quiet": {"()": "scorekeeper.server.logs.QuietFilter"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["quiet"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.server": {"handlers": ["console"], "level": "INFO", "propagate": False},
        # A refused request is the caller's business, not the host's.
        "django.request": {"level": "ERROR"},
        "django.security": {"level": "CRITICAL"},
        "uvicorn.error": {"level": "ERROR"},
    },
}
