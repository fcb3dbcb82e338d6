from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


class MemberBackend(AuthenticationBackend):  # type: ignore[misc]
    """allauth's backend, but it loads the player with the user, which saves every guess a query."""

    def get_user(self, user_id: int) -> User | None:
        return User.objects.active_with_player(user_id)

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User:
        user: User | None = super().authenticate(request, **credentials)
        if user is None:
            raise PermissionDenied  # Or the next backend would hash the same wrong password again.
        return user
