"""Reads the settings that a host gives. A wrong one stops start-up with its name.

An empty variable counts as unset. No message quotes a value that may hold a password.
"""

import codecs
import io
import os
import re
from collections.abc import Collection
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import parse_stream

YES = {"1", "on", "true", "yes", "y", "ok"}
NO = {"0", "off", "false", "no", "n"}
HOST_NAME = re.compile(r"\*|\.?[\w-]+(\.[\w-]+)*\.?|\[[0-9a-f:.]+\]", re.ASCII | re.IGNORECASE)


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
        raw = path.read_bytes()
        is_wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        lines = io.StringIO(raw.decode("utf-16" if is_wide else "utf-8-sig"), newline=None)
    except (OSError, UnicodeDecodeError) as error:
        raise ImproperlyConfigured(f"{path} cannot be read as text.") from error
    found = {}
    for entry in parse_stream(lines):
        if entry.error or (entry.key and entry.value is None):
            read = entry.original.string
            line = entry.original.line + read.removesuffix(read.lstrip()).count("\n")
            raise ImproperlyConfigured(f"Line {line} of {path} is not of the form NAME=value.")
        if entry.key and entry.value is not None:
            found[entry.key] = entry.value
    if home := found.get("CODEBREAKER_HOME"):
        # From the file's folder, so that it is the same wherever a command is run.
        found["CODEBREAKER_HOME"] = str(path.parent / Path(home).expanduser())
    os.environ.update({name: value for name, value in found.items() if not text(name)})


def wrong(name: str, problem: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} {problem}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    word = text(name).lower()
    if word and word not in YES | NO:
        raise wrong(name, f"must be on or off, not {word!r}")
    return word in YES if word else default


def count(name: str, *, default: int) -> int:
    digits = text(name)
    if digits and not re.fullmatch("[0-9]", digits):
        raise wrong(name, f"must be a number from 0 to 9, not {digits!r}")
    return int(digits or default)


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


def mail_url(name: str, schemes: Collection[str]) -> str:
    address = url(name, schemes, "smtp+tls://user:pass@host:587")
    parts = urlsplit(address)
    if parts.scheme.startswith("smtp"):
        if not parts.hostname:
            raise wrong(name, "must name a mail server, as in smtp+tls://user:pass@host:587")
        if parts.port == 465 and parts.scheme != "smtp+ssl":
            raise wrong(name, "must begin with smtp+ssl:// for port 465")
    return address


def host_names(name: str) -> list[str]:
    hosts = [host.strip() for host in text(name).split(",") if host.strip()]
    for host in hosts:
        if not HOST_NAME.fullmatch(host):
            raise wrong(name, "takes names such as play.example.com, with no scheme or port")
    return hosts
