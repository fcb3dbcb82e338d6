"""Helpers for translated text."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text
else:
    Text = str

__all__ = ["Text", "list_of"]


def list_of(items: Iterable[object]) -> str:
    """Joins the items in the reader's language, as in "a, b and c"."""
    *first, last = map(str, items)
    return (
        _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last} if first else last
    )
