from functools import cache
from typing import Any

from django.http import HttpRequest

from accounts.models import User
from social.inbox.inbox import inbox_of


def waiting(request: HttpRequest) -> dict[str, Any]:
    """How many friend requests and invitations need an answer, counted when first shown."""

    def count() -> int:
        user = getattr(request, "user", None)
        if not isinstance(user, User):
            return 0
        inbox = inbox_of(user)
        return len(inbox.requests) + len(inbox.invitations)

    return {"waiting": cache(count)}
