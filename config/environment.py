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
    for name, value in found.items():
        os.environ.setdefault(name, value)


def wrong(name: str, problem: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(f"{name} {problem}.")


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool, no: Collection[str] = NO) -> bool:
    word = text(name).lower()
    if word and word not in {*YES, *no}:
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
        is_sound = parts.scheme in schemes and "://" in address and parts.port != 0
    except ValueError:
        is_sound = False
    if address and not is_sound:
        raise wrong(name, f"must look like {example}, with any / ? or # in a password %-encoded")
    return address


def host_names(name: str) -> list[str]:
    hosts = [host.strip() for host in text(name).split(",") if host.strip()]
    for host in hosts:
        if not HOST_NAME.fullmatch(host):
            raise wrong(
                name, f"takes names such as play.example.com, with no scheme or port: {host!r}"
            )
    return hosts
