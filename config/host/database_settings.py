"""A Postgres URL, as Django's settings and as libpq's own parameters."""

from typing import Any

from environ import Env
from psycopg import ProgrammingError
from psycopg.conninfo import make_conninfo

from config.host import environment as env

SCHEMES = ["postgres", "postgresql", "psql", "pgsql"]
# Django takes these for itself, and hands the rest to libpq.
DJANGOS_OPTIONS = {
    "assume_role",
    "isolation_level",
    "pool",
    "prepare_threshold",
    "server_side_binding",
}


def read(name: str, default_url: str = "") -> dict[str, Any]:
    url = env.url(name, SCHEMES, "postgres://user:pass@host/name") or default_url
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
    return _conninfo(read(name)) if env.text(name) else ""


def _conninfo(database: dict[str, Any]) -> str:
    given = {part.lower(): database.get(part) for part in ("USER", "PASSWORD", "HOST", "PORT")}
    options = {k: v for k, v in database["OPTIONS"].items() if k not in DJANGOS_OPTIONS}
    if role := database["OPTIONS"].get("assume_role"):
        options["options"] = f"{options.get('options', '')} -c role={role}"
    parts = options | {key: value for key, value in given.items() if value}
    return make_conninfo("", **parts | {"dbname": database["NAME"]})
