"""Reading the links and codes that players paste, and making links for them to share."""

import re
import unicodedata
from urllib.parse import quote, unquote
from uuid import UUID

import segno
from django.http import HttpRequest
from django.urls import is_valid_path
from django.utils.safestring import mark_safe

ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
SHORT_LINK = re.compile(r"/join/(\w+)", re.IGNORECASE)
PERSONAL_LINK = re.compile(r"\S*/players/\S+")


def id_in(text: str) -> UUID | None:
    found = ID.search(text)
    return UUID(found[0]) if found else None


class PastedId:
    """A path converter for a UUID that ignores whatever a chat app has added after it."""

    regex = ".+"

    def to_python(self, value: str) -> UUID:
        if found := id_in(value):
            return found
        raise ValueError("No id")

    def to_url(self, value: object) -> str:
        return f"{value}/"


def to_pass_on(request: HttpRequest, path: str, short_path: str = "") -> dict[str, str]:
    """Returns the full link and its QR code, which scans from further away with `short_path`."""
    link = request.build_absolute_uri(path)
    qr = segno.make(request.build_absolute_uri(short_path or path)).svg_inline(
        omitsize=True, border=2, light="#fff"
    )
    return {"link": link, "qr": mark_safe(qr)}


def address_meant(request: HttpRequest) -> str | None:
    """For a 404, finds the address without the punctuation or emoji that a chat app added."""
    if request.method not in ("GET", "HEAD") or request.path.startswith("/api/"):
        return None
    query = unquote(request.META.get("QUERY_STRING", ""))
    path, clean_query = f"{_without_glue(request.path)}/", _without_glue(query)
    is_new = path.rstrip("/") != request.path.rstrip("/") or clean_query != query
    if not (is_new and is_valid_path(path)):
        return None
    return f"{quote(path)}?{quote(clean_query, safe='=&+')}".removesuffix("?")


def _without_glue(text: str) -> str:
    kept = (at for at in range(len(text), 0, -1) if _is_part_of_a_name(text[at - 1]))
    return text[: next(kept, 0)]


def _is_part_of_a_name(character: str) -> bool:
    """Marks count, for Devanagari's vowels, but not the variation selector that ends an emoji."""
    kind = unicodedata.category(character)[0]
    return character in "_-" or (kind in "LMN" and character != "\ufe0f")


def personal_link_in(text: str) -> str | None:
    found = PERSONAL_LINK.search(text)
    return found[0].rstrip(".,") if found else None


def last_segment(link: str) -> str:
    """Returns the end of the link's path, which in a link to a profile is the username."""
    path = link.partition("?")[0].partition("#")[0]
    return unquote(path.rstrip("/").rpartition("/")[2])


def join_code_in(text: str) -> str:
    """Takes a short link, or a code typed in any case, spacing and script of digits."""
    typed = found[1] if (found := SHORT_LINK.search(text)) else text
    return "".join(str(int(c)) if c.isdecimal() else c.upper() for c in typed if c.isalnum())
