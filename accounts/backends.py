from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


class MemberBackend(AuthenticationBackend):  # type: ignore[misc]
    """Loads the player together with the user, which saves a query on every guess."""

    def get_user(self, user_id: int) -> User | None:
        try:
            user = User.objects.select_related("player").get(pk=user_id)
        except User.DoesNotExist:
            return None
        return user if self.user_can_authenticate(user) else None

    def user_can_authenticate(self, user: User) -> bool:
        """A demo account is for looking around a site that is not yet public."""
        return user.is_active and not (user.is_demo and settings.HTTPS)

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> User:
        user: User | None = super().authenticate(request, **credentials)
        if user is None:
            raise PermissionDenied  # Otherwise the next backend would hash the password again.
        return user
