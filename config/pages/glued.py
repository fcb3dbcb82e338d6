"""A chat app can glue the bracket, comma or emoji after a link to its end."""

import unicodedata
from urllib.parse import quote, unquote

from django.http import HttpRequest
from django.urls import is_valid_path


def address_meant(request: HttpRequest) -> str | None:
    """For one that led nowhere."""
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
    """Devanagari's vowels are marks, but so is the selector that ends many an emoji."""
    kind = unicodedata.category(character)[0]
    return character in "_-" or (kind in "LMN" and character != "\ufe0f")
