from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet

from accounts.models import User


def of(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = SocialAccount.objects.filter(user=user)
    return found


def current(user: User) -> QuerySet[Any]:
    """Those with the provider that the host names now."""
    return of(user).filter(provider=settings.OIDC.issuer) if settings.OIDC else of(user).none()
