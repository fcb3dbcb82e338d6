"""A Postgres URL, as Django's settings and as libpq's own parameters."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.core.mail.message import sanitize_address
from environ import Env
from psycopg import ProgrammingError
from psycopg.conninfo import make_conninfo

from hosting import env

POSTGRES_SCHEMES = ["postgres", "postgresql", "psql", "pgsql"]
# Django takes these for itself, and hands the rest to libpq.
DJANGOS_OPTIONS = {
    "assume_role",
    "isolation_level",
    "pool",
    "prepare_threshold",
    "server_side_binding",
}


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
    except ProgrammingError:  # Its message may quote part of a password.
        raise env.wrong(name, "has an option after ? that Postgres does not know") from None
    return database


def conninfo(name: str) -> str:
    """Empty if the variable is unset. libpq would not read every URL that Django does."""
    return _conninfo(read_database(name)) if env.text(name) else ""


def _conninfo(database: dict[str, Any]) -> str:
    given = {part.lower(): database.get(part) for part in ("USER", "PASSWORD", "HOST", "PORT")}
    options = {k: v for k, v in database["OPTIONS"].items() if k not in DJANGOS_OPTIONS}
    if role := database["OPTIONS"].get("assume_role"):
        options["options"] = f"{options.get('options', '')} -c role={role}"
    parts = options | {key: value for key, value in given.items() if value}
    return make_conninfo("", **parts | {"dbname": database["NAME"]})


REDIS_URL = "REDIS_URL"
FILES = {"ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"}
TLS_TEXTS = FILES | {"ssl_ca_data", "ssl_ciphers", "ssl_password"}
NUMBERS: dict[str, type[float]] = {
    "socket_timeout": float,
    "socket_connect_timeout": float,
    "health_check_interval": int,
}
SWITCHES = {"socket_keepalive", "retry_on_timeout"}


@dataclass(frozen=True)
class RedisSettings:
    url: str
    broker_url: str
    broker_options: dict[str, Any]


def read_redis(*, default_url: str) -> RedisSettings:
    given = env.url(REDIS_URL, ["redis", "rediss"], "redis://:pass@host:6379/0")
    parts = urlsplit(given or default_url)
    options = dict(parse_qsl(parts.query))
    database = options.pop("db", parts.path.strip("/")) or "0"
    if not re.fullmatch("[0-9]+", database):
        raise env.wrong(REDIS_URL, "must end in the number of a database, such as /0")
    tls = _take_tls(options) if parts.scheme == "rediss" else {}
    tuning = {name: _tuning(name, value) for name, value in options.items()}

    def url(query: dict[str, Any]) -> str:
        return f"{parts.scheme}://{parts.netloc}/{database}?{urlencode(query)}".removesuffix("?")

    return RedisSettings(url(tls | tuning), url(tls), tuning)


def _take_tls(options: dict[str, str]) -> dict[str, Any]:
    """The checks are spelt out, because Celery makes none unless it is told to."""
    demand = options.pop("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in ("required", "optional", "none"):
        raise env.wrong(REDIS_URL, "must have ssl_cert_reqs as required, optional or none")
    checks_name = env.switch_in_url(
        REDIS_URL, "ssl_check_hostname", options.pop("ssl_check_hostname", "on")
    )
    tls = {name: options.pop(name) for name in sorted(TLS_TEXTS & options.keys())}
    for name in FILES & tls.keys():
        if not Path(tls[name]).exists():
            raise env.wrong(REDIS_URL, f"names a file in {name} that does not exist")
    return tls | {"ssl_cert_reqs": demand, "ssl_check_hostname": checks_name and demand != "none"}


def _tuning(name: str, value: str) -> float:
    if name in SWITCHES:
        return env.switch_in_url(REDIS_URL, name, value)
    if name not in NUMBERS:
        raise env.wrong(REDIS_URL, f"has the option {name}, which this kind of URL does not take")
    with suppress(ValueError):
        if 0 < (number := NUMBERS[name](value)) < math.inf:
            return number
    raise env.wrong(REDIS_URL, f"must have a number of seconds above 0 for {name}")


EXAMPLE = "smtp+tls://user:pass@host:587"
USUAL_PORTS = {"smtp": 25, "smtps": 587, "smtp+tls": 587, "smtp+ssl": 465}
THIS_MACHINE = {"localhost", "127.0.0.1", "::1"}


def read_mail(*, default_url: str) -> dict[str, Any]:
    url = env.url("EMAIL_URL", Env.EMAIL_SCHEMES, EXAMPLE)
    found = Env.email_url_config(url or default_url)
    found["DEFAULT_FROM_EMAIL"] = env.text("EMAIL_FROM") or "Code Breaker <codebreaker@localhost>"
    if "@" not in found["DEFAULT_FROM_EMAIL"]:
        raise env.wrong("EMAIL_FROM", "must hold an e-mail address")
    if (scheme := urlsplit(url).scheme) in USUAL_PORTS:
        _check_sender(found["DEFAULT_FROM_EMAIL"])
        found |= _server(scheme, found)
    return dict(found)


def _server(scheme: str, given: dict[str, Any]) -> dict[str, Any]:
    host, port = given["EMAIL_HOST"], given["EMAIL_PORT"] or USUAL_PORTS[scheme]
    if not host:
        raise env.wrong("EMAIL_URL", f"must name a mail server, as in {EXAMPLE}")
    if port == 465 and scheme != "smtp+ssl":
        raise env.wrong("EMAIL_URL", "must begin with smtp+ssl:// for port 465")
    use_ssl = _switch(given, "EMAIL_USE_SSL", default=False)
    needs_tls = port == 587 or host not in THIS_MACHINE
    protects_password = bool(given["EMAIL_HOST_PASSWORD"]) and needs_tls and not use_ssl
    use_tls = _switch(given, "EMAIL_USE_TLS", default=protects_password)
    if use_tls and use_ssl:
        raise env.wrong("EMAIL_URL", "must ask for either TLS or SSL, not both")
    return {"EMAIL_PORT": port, "EMAIL_USE_TLS": use_tls, "EMAIL_USE_SSL": use_ssl}


def _switch(given: dict[str, Any], option: str, *, default: bool) -> bool:
    return env.switch_in_url("EMAIL_URL", option.lower(), given.get(option, default))


def _check_sender(sender: str) -> None:
    try:
        sanitize_address(sender, "utf-8")
    except ValueError:
        raise env.wrong("EMAIL_FROM", 'must look like "Code Breaker" <play@example.com>') from None


ISSUER, CLIENT_ID, SECRET, NAME = (
    f"CODEBREAKER_OIDC_{part}" for part in ("ISSUER", "CLIENT_ID", "CLIENT_SECRET", "NAME")
)
DISCOVERY = "/.well-known/openid-configuration"
LONGEST_ISSUER = 200
# These are no issuers: their tokens each name the issuer of the person's own tenant.
SHARED_TENANT = re.compile(r"/(common|organizations|consumers)(/|$)", re.IGNORECASE)


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    client_id: str
    secret: str = field(repr=False)


def read_oidc() -> Provider | None:
    given = [name for name in (ISSUER, CLIENT_ID, SECRET, NAME) if env.text(name)]
    if not given:
        return None
    for name in ISSUER, CLIENT_ID, SECRET:
        if name not in given:
            raise env.wrong(name, f"must be set when {given[0]} is")
    issuer = env.url(ISSUER, ["https", "http"], "https://id.example.com")
    parts = urlsplit(issuer := issuer.removesuffix(DISCOVERY).rstrip("/"))
    if not parts.hostname or (parts.scheme == "http" and parts.hostname not in THIS_MACHINE):
        raise env.wrong(ISSUER, "must look like https://id.example.com")
    if parts.hostname.startswith("login.microsoftonline.") and SHARED_TENANT.match(parts.path):
        raise env.wrong(
            ISSUER,
            "must name one Microsoft tenant by its id, not common, organizations or consumers:"
            " https://login.microsoftonline.com/TENANT-ID/v2.0",
        )
    if len(issuer) > LONGEST_ISSUER:
        raise env.wrong(ISSUER, f"may have at most {LONGEST_ISSUER} characters")
    return Provider(env.text(NAME) or parts.hostname, issuer, env.text(CLIENT_ID), env.text(SECRET))
