"""Reads the settings that a host gives. A wrong one stops start-up with its name.

An empty variable counts as unset. No message quotes a value that may hold a password.
"""

import logging
import os
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import Binding, parse_stream

logger = logging.getLogger(__name__)

NAMES = {
    "ALLOWED_HOSTS",
    "CODEBREAKER_BACKUPS",
    "CODEBREAKER_BACKUP_DATABASE_URL",
    "CODEBREAKER_BACKUP_FOLDER",
    "CODEBREAKER_CONTACT",
    "CODEBREAKER_ENV_FILE",
    "CODEBREAKER_FAULT_MAIL",
    "CODEBREAKER_HOME",
    "CODEBREAKER_HTTPS",
    "CODEBREAKER_LOG_REQUESTS",
    "CODEBREAKER_OIDC_CLIENT_ID",
    "CODEBREAKER_OIDC_CLIENT_SECRET",
    "CODEBREAKER_OIDC_ISSUER",
    "CODEBREAKER_OIDC_NAME",
    "CODEBREAKER_POOL_SIZE",
    "CODEBREAKER_PROXY_COUNT",
    "CODEBREAKER_PUSH_SERVICES",
    "CODEBREAKER_RATE_LIMITS",
    "CODEBREAKER_WEB_PROCESSES",
    "DATABASE_URL",
    "DEBUG",
    "EMAIL_FROM",
    "EMAIL_URL",
    "REDIS_URL",
    "SECRET_KEY",
    "SECRET_KEY_FALLBACKS",
}
YES = {"1", "on", "true", "yes", "y", "ok"}
NO = {"0", "off", "false", "no", "n"}
HOST_NAME = re.compile(r"\*|\.?[\w-]+(\.[\w-]+)*\.?|\[[0-9a-f:.]+\]", re.ASCII | re.IGNORECASE)
SERVER = re.compile(r"(\.[a-z0-9-]+\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]{1,5})?")


def load_files(*usual: Path) -> None:
    named = text("CODEBREAKER_ENV_FILE")
    if named and not Path(named).exists():
        raise wrong("CODEBREAKER_ENV_FILE", f"names {named}, which does not exist")
    for path in [Path(named).absolute()] if named else usual:
        load_file(path)


def load_file(path: Path) -> None:
    """A variable that is already set wins over the file."""
    if not path.is_file():
        return
    try:
        with path.open(encoding="utf-8-sig") as file:
            # `dotenv_values` would skip a broken line, and so lose its setting.
            entries = [entry for entry in parse_stream(file) if entry.key or entry.error]
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"{path} cannot be read. Save it as UTF-8 text.") from error
    found = dict(_name_and_value(entry, path) for entry in entries)
    _check_names(found, path)
    found = {name: value for name, value in found.items() if not text(name)}
    if home := found.get("CODEBREAKER_HOME"):
        found["CODEBREAKER_HOME"] = _folder(home, path)
    os.environ.update(found)


def _name_and_value(entry: Binding, path: Path) -> tuple[str, str]:
    if entry.key and entry.value is not None:
        return entry.key, entry.value
    source = entry.original.string  # It begins with any blank lines that came before it.
    line = entry.original.line + source.removesuffix(source.lstrip()).count("\n")
    raise ImproperlyConfigured(
        f"Line {line} of {path} is not of the form NAME=value. Put quotes around the whole of a"
        " value, or none."
    )


def _check_names(found: Collection[str], path: Path) -> None:
    """Other programs may share the file, so a name that is not ours is left alone."""
    for name in found:
        meant = name.upper()
        if meant in NAMES and meant not in found and not text(meant):
            raise wrong(name, f"in {path} must be written in capitals, as {meant}")
        if meant.startswith("CODEBREAKER_") and meant not in NAMES:
            logger.warning("%s in %s is not a setting, so it does nothing.", name, path)


def _folder(written: str, path: Path) -> str:
    """A relative path starts at the file's folder, so it is the same wherever a command runs."""
    folder = path.parent / Path(written).expanduser()
    # A folder that exists may hold a site's data, so it is accepted whatever its name.
    if "$" in written and not folder.exists():
        raise wrong("CODEBREAKER_HOME", f"in {path} cannot use $. Write ~ for your home folder")
    return str(folder)


def wrong(name: str, problem: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} {problem}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in YES | NO:
        raise wrong(name, f"must be on or off, not {word!r}")
    return word in YES if word else default


def count(name: str, *, default: int, among: range = range(10)) -> int:
    digits = text(name)
    if digits and digits not in map(str, among):
        raise wrong(name, f"must be a number from {among[0]} to {among[-1]}, not {digits!r}")
    return int(digits or default)


def whole_path(name: str) -> Path | None:
    if not text(name):
        return None
    if not (path := Path(text(name)).expanduser()).is_absolute():
        raise wrong(name, "must be a whole path, beginning with / or ~")
    return path


def url(name: str, schemes: Collection[str], example: str) -> str:
    address = text(name)
    try:
        parts = urlsplit(address)
        is_sound = (
            parts.scheme in schemes and "://" in address and "#" not in address and parts.port != 0
        )
    except ValueError:
        is_sound = False
    if address and not is_sound:
        raise wrong(name, f"must look like {example}, with any / ? or # in a password %-encoded")
    return address


def host_names(name: str) -> list[str]:
    hosts = [host.strip() for host in text(name).split(",") if host.strip()]
    for host in hosts:
        if not HOST_NAME.fullmatch(host):
            raise wrong(name, "takes names such as play.example.com, with no scheme or port")
    return hosts


def servers(name: str) -> list[str]:
    """Each may have a port. A leading dot stands for every name under a domain."""
    found = [each.strip().lower() for each in text(name).split(",") if each.strip()]
    if not all(map(SERVER.fullmatch, found)):
        raise wrong(
            name, "takes names such as push.example.com or .example.com:8443, with no scheme"
        )
    return [each.removesuffix(":443") for each in found]


def keys(name: str) -> list[str]:
    """Splits at commas, and also keeps the whole value, since a single key may hold a comma."""
    found = [*(key.strip() for key in text(name).split(",")), text(name)]
    return [key for key in dict.fromkeys(found) if key]
