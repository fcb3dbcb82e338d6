import os
from pathlib import Path

from csp.constants import NONE, SELF

from hosting import env, service_settings
from hosting.backups.store import BackupStore
from hosting.local.home import Home
from hosting.local.site import LOCAL_NAMES
from hosting.local.sizing import POOL_SIZES

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and translations inside this package.
DATA_FILES = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
env.load_files(Path.cwd() / ".env", PACKAGE.parent / ".env")

HOME = Home.from_environment()
DEBUG = env.switch("DEBUG", default=False)
SECRET_KEY = os.environ.get("SECRET_KEY") or HOME.secret("secret_key")
SECRET_KEY_FALLBACKS = [*env.keys("SECRET_KEY_FALLBACKS"), *HOME.restored_keys()]
ALLOWED_HOSTS = env.host_names("ALLOWED_HOSTS") or LOCAL_NAMES

# Behind a proxy

HTTPS = env.switch("CODEBREAKER_HTTPS", default=False)
PROXY_COUNT = env.count("CODEBREAKER_PROXY_COUNT", default=int(HTTPS))
if HTTPS:
    if DEBUG:
        raise env.wrong("DEBUG", "must be off when CODEBREAKER_HTTPS is on")
    if not PROXY_COUNT:
        raise env.wrong("CODEBREAKER_PROXY_COUNT", "cannot be 0 when CODEBREAKER_HTTPS is on")
    if not env.text("ALLOWED_HOSTS"):
        raise env.wrong("ALLOWED_HOSTS", "must name the site when CODEBREAKER_HTTPS is on")
    if len(SECRET_KEY) < 50 or len(set(SECRET_KEY)) < 5:
        raise env.wrong("SECRET_KEY", "must be 50 or more random characters on a public site")
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Apps and middleware

INSTALLED_APPS = [
    "common",
    "ui",
    "accounts",
    "games",
    "leaderboards",
    "notifications",
    "social",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.usersessions",
    "moderation.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "moderation",  # It follows every app whose permissions it gives to moderators.
    "hosting",
]

MIDDLEWARE = [
    "hosting.server.health.HealthMiddleware",
    "hosting.middleware.RequestLogMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "accounts.languages.LanguageMiddleware",
    "csp.middleware.CSPMiddleware",
    "hosting.middleware.SocketPolicyMiddleware",
    "hosting.middleware.ScreeningMiddleware",
    "common.idempotency.IdempotencyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "ui.errors.ErrorMiddleware",
    "accounts.middleware.VisitMiddleware",
    # It signs out a pupil who has left, before the next one can be shown their warning.
    "social.classes.middleware.PupilMiddleware",
    "moderation.middleware.SuspensionMiddleware",
    "moderation.middleware.WarningMiddleware",
]

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [DATA_FILES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.viewer",
                "moderation.views.announcement",
                "social.context_processors.inbox",
            ],
        },
    },
]

# What higher apps add to the site's frame and the games' pages, which do not know of them.
# `{% extension_point "name" %}` renders the templates that are listed under that name.
TEMPLATE_EXTENSIONS: dict[str, list[str]] = {
    "head": ["social/classes/scripts.html", "social/inbox/scripts.html"],
    "header": [
        "moderation/staff/link.html",
        "social/classes/next_pupil.html",
        "social/inbox/link.html",
    ],
    "menu": [
        "social/classes/next_pupil.html",
        "social/inbox/menu_link.html",
        "moderation/staff/menu_link.html",
    ],
    "badge": ["social/inbox/badge.html"],
    "waiting": ["social/inbox/waiting.html", "social/classes/waiting.html"],
    "banner": ["moderation/announcements/current.html"],
    "notices": ["social/races/reminder_notice.html"],
    "dialogs": ["social/friends/menu.html"],
    "daily_head": ["leaderboards/tables/daily_head.html"],
    "daily_result": ["leaderboards/tables/daily_result.html"],
    "after_daily": ["social/friends/news.html"],
    "solo_aside": ["social/friends/today_card.html"],
    "settings": ["notifications/settings_link.html"],
    "standings": ["social/clubs/main_league.html"],
    "progress": ["leaderboards/ratings/progress.html"],
}

# Data

# Without a URL, settings point at the private services of `up`, or at a dead port before that.
PRIVATE = HOME.service_urls()
REDIS = service_settings.read_redis(default_url=PRIVATE.get("REDIS_URL", "redis://127.0.0.1:1/0"))
REDIS_URL = REDIS.url

PRIVATE_DATABASE = PRIVATE.get("DATABASE_URL", "postgres://127.0.0.1:1/not-started")
DATABASES = {
    "default": service_settings.read_database("DATABASE_URL", default_url=PRIVATE_DATABASE)
}
DATABASE_NAME = DATABASES["default"]["NAME"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# `up` sets both for its web processes.
WEB_PROCESSES = env.count("CODEBREAKER_WEB_PROCESSES", default=1, among=range(1, 100))
POOL_SIZE = env.count("CODEBREAKER_POOL_SIZE", default=POOL_SIZES[-1], among=POOL_SIZES)
CONCURRENT_REQUESTS, SOCKET_THREADS = POOL_SIZE * 3 // 5, POOL_SIZE * 3 // 10
DATABASE_POOL = {"min_size": 2, "max_size": POOL_SIZE, "timeout": 2, "reconnect_timeout": 2}

DIRECT_DATABASE = service_settings.conninfo("CODEBREAKER_BACKUP_DATABASE_URL")
if DIRECT_DATABASE and not env.text("DATABASE_URL"):
    raise env.wrong("CODEBREAKER_BACKUP_DATABASE_URL", "is only for use beside DATABASE_URL")
BACKUPS = BackupStore(
    HOME,
    folder=env.whole_path("CODEBREAKER_BACKUP_FOLDER") or HOME.path / "backups",
    is_on=env.switch("CODEBREAKER_BACKUPS", default=True),
    database=DIRECT_DATABASE or service_settings.conninfo("DATABASE_URL"),
    is_direct=bool(DIRECT_DATABASE),
)

# This holds hints, the provider's discovery document, and authenticator codes just used.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 5_000},
    }
}

# RedisChannelLayer is not used, because it drops idle sockets and messages with redis-py 8.
CHANNEL_LAYERS = {
    "default": {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, "socket_timeout": 1, "socket_connect_timeout": 1}]
        },
    }
}

CELERY_BROKER_URL = REDIS.broker_url
CELERY_BROKER_USE_SSL = REDIS.broker_tls
CELERY_BROKER_TRANSPORT_OPTIONS = REDIS.broker_options
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_BEAT_SCHEDULER = "config.celery:Scheduler"
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Players

AUTH_USER_MODEL = "accounts.User"
# Merging and erasing a player run these in turn, so they follow the order in which locks are taken.
PLAYER_DATA = [
    # Users and players
    "accounts.player_data.Account",
    "accounts.player_data.Devices",
    "accounts.player_data.Factors",
    "accounts.player_data.ProviderLinks",
    "social.player_data.Friends",
    "notifications.player_data.Notifications",
    "social.player_data.Clubs",
    "moderation.player_data.Log",
    "moderation.player_data.Reports",
    # Rooms. Leaving one can end a game and write its records, so those come later.
    "social.player_data.Seats",
    "social.player_data.Tickets",
    "social.player_data.Matches",
    # What points at a guest's boards must be dealt with before `Rounds` moves those.
    "social.player_data.Challenges",
    "games.player_data.Lessons",
    "games.player_data.Puzzles",
    # Boards and records
    "social.player_data.GameNights",
    "social.player_data.RaceRecords",
    "games.player_data.Rounds",
    "social.player_data.SharedBoards",
    "games.player_data.Statistics",
    # Ratings and leaderboards
    "moderation.player_data.Contacts",
    "leaderboards.player_data.LeaderboardEntries",
    "leaderboards.player_data.Ratings",
]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_ENGINE = "accounts.session_store"
# It is renewed once a day, so the extra day lets everyone stay idle for at least 180.
SESSION_COOKIE_AGE = 181 * 24 * 60 * 60

AUTHENTICATION_BACKENDS = [
    "accounts.backends.MemberBackend",
    # Sessions from the first release name this backend.
    "allauth.account.auth_backends.AuthenticationBackend",
]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "accounts.signin.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "add_email": "accounts.signin.forms.AddEmailForm",
    "change_password": "accounts.signin.forms.ChangePasswordForm",
    "login": "accounts.signin.forms.LoginForm",
    "reset_password": "accounts.signin.forms.ResetPasswordForm",
    "set_password": "accounts.signin.forms.SetPasswordForm",
    "signup": "accounts.signin.forms.SignupForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_MAX_EMAIL_ADDRESSES = 3
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Code Breaker: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_PREVENT_ENUMERATION = "strict"  # Anyone may enter an address until somebody confirms it.
ACCOUNT_REAUTHENTICATION_REQUIRED = True  # A new address could be used to reset the password.
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account_email"
ACCOUNT_RATE_LIMITS = MFA_RATE_LIMITS = False  # See accounts.rate_limits.

MFA_ADAPTER = "accounts.mfa.adapter.FactorAdapter"
MFA_SUPPORTED_TYPES = ["webauthn", "totp", "recovery_codes"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_WEBAUTHN_USER_VERIFICATION = "required"
MFA_TOTP_TOLERANCE = 1  # A code may be slow to arrive.
MFA_ALLOW_UNVERIFIED_EMAIL = True  # Otherwise a typo in an address would block passkeys.

OIDC = service_settings.read_oidc()
SOCIALACCOUNT_ADAPTER = "accounts.oidc.adapter.ProviderAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # Everyone sees a username, so a newcomer chooses their own.

# On a public site, mail printed to the terminal would put reset links in the log.
vars().update(
    service_settings.read_mail(default_url="smtp://localhost:25" if HTTPS else "consolemail://")
)
EMAIL_TIMEOUT = 10
MAIL_IS_SET_UP = bool(env.text("EMAIL_URL"))
FAULT_MAIL = env.switch("CODEBREAKER_FAULT_MAIL", default=True) and MAIL_IS_SET_UP
CONTACT = env.text("CODEBREAKER_CONTACT")

# A browser names the address to which its notifications go, so only these are believed.
PUSH_SERVICES = [
    "fcm.googleapis.com",
    "jmt17.google.com",  # This is Google's too.
    "updates.push.services.mozilla.com",
    ".push.apple.com",
    ".notify.windows.com",
    *env.servers("CODEBREAKER_PUSH_SERVICES"),
]

# Safety

RATE_LIMITS = env.switch("CODEBREAKER_RATE_LIMITS", default=True)
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024
CSRF_FAILURE_VIEW = "ui.errors.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Presentation

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("hi", "हिन्दी")]
LANGUAGE_COOKIE_NAME = "settings.language"
LOCALE_PATHS = [DATA_FILES / "locale"]
FORMAT_MODULE_PATH = "ui.formats"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = HOME.path / "static"
STORAGES = {"staticfiles": {"BACKEND": "ui.storage.StaticStorage"}}
SERVESTATIC_KEEP_ONLY_HASHED_FILES = True
SERVESTATIC_USE_ZSTD = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "hosting.server.logs.SecretHidingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A 4xx response is the visitor's mistake, so the host need not read about it.
        "django.request": {"level": "ERROR"},
        "codebreaker.requests": {
            "level": "INFO" if env.switch("CODEBREAKER_LOG_REQUESTS", default=False) else "WARNING"
        },
    },
}
