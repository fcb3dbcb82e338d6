"""Reads REDIS_URL once, because redis-py and Celery each understand a URL in their own way."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from config.host import environment as env

NAME = "REDIS_URL"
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


def read(*, default_url: str) -> RedisSettings:
    given = env.url(NAME, ["redis", "rediss"], "redis://:pass@host:6379/0")
    parts = urlsplit(given or default_url)
    options = dict(parse_qsl(parts.query))
    database = options.pop("db", parts.path.strip("/")) or "0"
    if not re.fullmatch("[0-9]+", database):
        raise env.wrong(NAME, "must end in the number of a database, such as /0")
    tls = _take_tls(options) if parts.scheme == "rediss" else {}
    tuning = {name: _tuning(name, value) for name, value in options.items()}

    def url(query: dict[str, Any]) -> str:
        return f"{parts.scheme}://{parts.netloc}/{database}?{urlencode(query)}".removesuffix("?")

    return RedisSettings(url(tls | tuning), url(tls), tuning)


def _take_tls(options: dict[str, str]) -> dict[str, Any]:
    """The checks are spelt out, because Celery makes none unless it is told to."""
    demand = options.pop("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if demand not in ("required", "optional", "none"):
        raise env.wrong(NAME, "must have ssl_cert_reqs as required, optional or none")
    checks_name = env.switch_in_url(
        NAME, "ssl_check_hostname", options.pop("ssl_check_hostname", "on")
    )
    tls = {name: options.pop(name) for name in sorted(TLS_TEXTS & options.keys())}
    for name in FILES & tls.keys():
        if not Path(tls[name]).exists():
            raise env.wrong(NAME, f"names a file in {name} that does not exist")
    return tls | {"ssl_cert_reqs": demand, "ssl_check_hostname": checks_name and demand != "none"}


def _tuning(name: str, value: str) -> float:
    if name in SWITCHES:
        return env.switch_in_url(NAME, name, value)
    if name not in NUMBERS:
        raise env.wrong(NAME, f"has the option {name}, which this kind of URL does not take")
    with suppress(ValueError):
        if 0 < (number := NUMBERS[name](value)) < math.inf:
            return number
    raise env.wrong(NAME, f"must have a number of seconds above 0 for {name}")
