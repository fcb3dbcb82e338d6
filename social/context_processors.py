from functools import cache
from typing import Any

from django.http import HttpRequest

from accounts import notices, players


def inbox(request: HttpRequest) -> dict[str, Any]:
    """The number on the inbox's badge, counted when first shown."""

    def count() -> int:
        reader = players.member(request) or players.device_guest(request)
        return notices.inbox_of(reader).on_badge().count()

    return {"inbox_count": cache(count)}
