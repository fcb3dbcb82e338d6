"""Turns the variables that name Postgres, Redis, a mail server and a provider into settings."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.core.mail.message import sanitize_address
from environ import Env
from psycopg import ProgrammingError
from psycopg.conninfo import make_conninfo
from redis.connection import parse_url

from hosting import env

POSTGRES_SCHEMES = ["postgres", "postgresql", "psql", "pgsql"]
# Django takes these options for itself, and hands the rest to libpq.
DJANGOS_OPTIONS = {
    "assume_role",
    "isolation_level",
    "pool",
    "prepare_threshold",
    "server_side_binding",
}

# The options that are safe for every client of Redis, with the values that redis-py understands.
REDIS_SECONDS, REDIS_SWITCH = r"(?=.*[1-9])\d*\.?\d+", "(?i:true|false|yes|no|on|1|0)"
REDIS_OPTIONS = {
    "db": r"\d+",
    "health_check_interval": r"\d+",
    "retry_on_timeout": REDIS_SWITCH,
    "socket_connect_timeout": REDIS_SECONDS,
    "socket_keepalive": REDIS_SWITCH,
    "socket_timeout": REDIS_SECONDS,
}
REDIS_TLS_FILES = ["ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"]
REDIS_TLS_OPTIONS = {
    "ssl_cert_reqs": "required|optional|none",
    "ssl_check_hostname": REDIS_SWITCH,
    **dict.fromkeys([*REDIS_TLS_FILES, "ssl_ca_data", "ssl_ciphers", "ssl_password"], "(?s:.+)"),
}

MAIL_EXAMPLE = "smtp+tls://user:pass@host:587"
MAIL_PORTS = {"smtp": 25, "smtps": 587, "smtp+tls": 587, "smtp+ssl": 465}

OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_SECRET, OIDC_NAME = (
    f"CODEBREAKER_OIDC_{part}" for part in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "NAME")
)
LONGEST_ISSUER = 200
THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}
# These are not issuers, because each of their tokens names the person's own tenant instead.
SHARED_TENANT = re.compile(r"/(common|organizations|consumers)(/|$)", re.IGNORECASE)


def read_database(name: str, default_url: str = "") -> dict[str, Any]:
    url = env.url(name, POSTGRES_SCHEMES, "postgres://user:pass@host/name") or default_url
    if "%00" in url:  # libpq would stop reading there, and use its default server.
        raise env.wrong(name, "cannot hold %00")
    database: dict[str, Any] = Env.db_url_config(url, engine="common.database")
    if not database.get("NAME"):
        raise env.wrong(name, "must end in the name of a database")
    database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 3)
    try:
        _conninfo(database)
    except ProgrammingError:  # psycopg's message may quote part of a password.
        raise env.wrong(name, "has an option after ? that Postgres does not know") from None
    return database


def conninfo(name: str) -> str:
    """Returns a libpq connection string, since libpq cannot read every URL that Django can."""
    return _conninfo(read_database(name)) if env.text(name) else ""


def _conninfo(database: dict[str, Any]) -> str:
    given = {part.lower(): database.get(part) for part in ("USER", "PASSWORD", "HOST", "PORT")}
    options = {k: v for k, v in database["OPTIONS"].items() if k not in DJANGOS_OPTIONS}
    if role := database["OPTIONS"].get("assume_role"):
        options["options"] = f"{options.get('options', '')} -c role={role}"
    parts = options | {key: value for key, value in given.items() if value}
    return make_conninfo("", **parts | {"dbname": database["NAME"]})


@dataclass(frozen=True)
class RedisSettings:
    url: str
    # Celery reads a URL's options differently from redis-py, so it is given them separately.
    broker_url: str
    broker_tls: dict[str, Any]
    broker_options: dict[str, Any]


def read_redis(*, default_url: str) -> RedisSettings:
    url = env.url("REDIS_URL", ["redis", "rediss"], "redis://:pass@host:6379/0") or default_url
    parts = urlsplit(url)
    is_tls = parts.scheme == "rediss"
    if not re.fullmatch(r"[0-9]*", parts.path.strip("/")):
        raise env.wrong("REDIS_URL", "must end in the number of a database, such as /0")
    allowed = REDIS_OPTIONS | (REDIS_TLS_OPTIONS if is_tls else {})
    for name, value in parse_qsl(parts.query):
        if name not in allowed:
            raise env.wrong("REDIS_URL", f"has the option {name}, which it does not take")
        if not re.fullmatch(allowed[name], value):
            raise env.wrong("REDIS_URL", f"has a value for {name} that Redis does not take")
        if name in REDIS_TLS_FILES and not Path(value).exists():
            raise env.wrong("REDIS_URL", f"names a file in {name} that does not exist")

    given = parse_url(url)  # type: ignore[no-untyped-call]
    tls = {name: given[name] for name in REDIS_TLS_OPTIONS if name in given}
    return RedisSettings(
        url,
        broker_url=f"{parts.scheme}://{parts.netloc}/{given.get('db', 0)}",
        # Celery checks no certificate unless it is told to.
        broker_tls={"ssl_cert_reqs": "required", **tls} if is_tls else {},
        broker_options={name: given[name] for name in REDIS_OPTIONS.keys() & given.keys() - {"db"}},
    )


def read_mail(*, default_url: str) -> dict[str, Any]:
    url = env.url("EMAIL_URL", Env.EMAIL_SCHEMES, MAIL_EXAMPLE)
    found: dict[str, Any] = Env.email_url_config(url or default_url)
    found["DEFAULT_FROM_EMAIL"] = env.text("EMAIL_FROM") or "Code Breaker <codebreaker@localhost>"
    try:
        if "@" not in sanitize_address(found["DEFAULT_FROM_EMAIL"], "utf-8"):
            raise ValueError
    except ValueError:
        raise env.wrong("EMAIL_FROM", 'must look like "Code Breaker" <play@example.com>') from None
    if (scheme := urlsplit(url).scheme) not in MAIL_PORTS:
        return found

    if not found["EMAIL_HOST"]:
        raise env.wrong("EMAIL_URL", f"must name a mail server, as in {MAIL_EXAMPLE}")
    found["EMAIL_PORT"] = found["EMAIL_PORT"] or MAIL_PORTS[scheme]
    if found["EMAIL_PORT"] == 465 and scheme != "smtp+ssl":
        raise env.wrong("EMAIL_URL", "must begin with smtp+ssl:// for port 465")
    use_ssl = _mail_switch(found, "EMAIL_USE_SSL", default=False)
    # A password is never sent in the clear, unless the URL says so outright.
    must_encrypt = bool(found["EMAIL_HOST_PASSWORD"]) and not use_ssl
    use_tls = _mail_switch(found, "EMAIL_USE_TLS", default=must_encrypt)
    if use_tls and use_ssl:
        raise env.wrong("EMAIL_URL", "must ask for either TLS or SSL, not both")
    return found | {"EMAIL_USE_TLS": use_tls, "EMAIL_USE_SSL": use_ssl}


def _mail_switch(found: dict[str, Any], option: str, *, default: bool) -> bool:
    if (word := str(found.get(option, default)).lower()) not in env.YES | env.NO:
        raise env.wrong("EMAIL_URL", f"must have its option {option.lower()} on or off")
    return word in env.YES


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    client_id: str
    secret: str = field(repr=False)


def read_oidc() -> Provider | None:
    given = [
        name for name in (OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_SECRET, OIDC_NAME) if env.text(name)
    ]
    if not given:
        return None
    for name in OIDC_ISSUER, OIDC_CLIENT_ID, OIDC_SECRET:
        if name not in given:
            raise env.wrong(name, f"must be set when {given[0]} is")
    issuer = env.url(OIDC_ISSUER, ["https", "http"], "https://id.example.com")
    parts = urlsplit(issuer := issuer.removesuffix("/.well-known/openid-configuration").rstrip("/"))
    if not parts.hostname or (parts.scheme == "http" and parts.hostname not in THIS_MACHINE):
        raise env.wrong(OIDC_ISSUER, "must look like https://id.example.com")
    if parts.hostname.startswith("login.microsoftonline.") and SHARED_TENANT.match(parts.path):
        raise env.wrong(
            OIDC_ISSUER,
            "must name one Microsoft tenant by its id, not common, organizations or consumers:"
            " https://login.microsoftonline.com/TENANT-ID/v2.0",
        )
    if len(issuer) > LONGEST_ISSUER:
        raise env.wrong(OIDC_ISSUER, f"may have at most {LONGEST_ISSUER} characters")
    return Provider(
        env.text(OIDC_NAME) or parts.hostname,
        issuer,
        env.text(OIDC_CLIENT_ID),
        env.text(OIDC_SECRET),
    )
