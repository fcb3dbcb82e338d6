"""What a script needs: the modules that it imports, and its translations."""

import json
import posixpath
import re
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

IMPORT = re.compile(r'^(?:import|\}) [^;]*?"(\.[^"]+)";', re.MULTILINE)

Messages = dict[str, str | list[str]]


@cache
def imports_of(path: str) -> list[str]:
    return [resolve(name, path) for name in IMPORT.findall(source_of(path))]


def resolve(relative: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


@cache
def imported_by(path: str) -> frozenset[str]:
    """The modules that it imports, directly or through others."""
    return frozenset(imports_of(path)).union(*map(imported_by, imports_of(path)))


@cache
def messages_of(path: str, language: str) -> Messages:
    """Returns only the translations that this script and its imports use, to keep pages small."""
    sources = "".join(map(source_of, {path} | imported_by(path)))
    return {
        key: translated
        for key, translated in _catalogue(language).items()
        # In a key, this character separates the context from the message.
        if json.dumps(key.rpartition("\x04")[2], ensure_ascii=False) in sources
    }


def source_of(path: str) -> str:
    return Path(str(finders.find(path))).read_text(encoding="utf-8")


@cache
def plural_forms(language: str) -> str:
    """The catalogue's plural rule, as one digit for each count from 0 to 199.

    The digit is the index of the form to use. The rule itself is an expression, which the content
    security policy does not let a page evaluate. Below a million, every rule gives a larger count
    the same form as the count from 100 to 199 that has the same last two digits.
    """
    rule = _translation(language).plural
    return "".join(str(rule(count)) for count in range(200))


@cache
def _catalogue(language: str) -> Messages:
    view = JavaScriptCatalog()
    view.translation = _translation(language)
    return dict(view.get_catalog())


def _translation(language: str) -> DjangoTranslation:
    return DjangoTranslation(language, "djangojs", list(map(str, settings.LOCALE_PATHS)))
