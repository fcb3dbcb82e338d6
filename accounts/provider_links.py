"""Queries for the links between members and their accounts at the OpenID Connect provider."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import Q, QuerySet

from accounts.models import User

CLIENT_ID = "client_id"


def of(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = SocialAccount.objects.filter(user=user)
    return found


def current(user: User) -> QuerySet[Any]:
    """The member's links to the provider that is configured now."""
    return of(user).filter(provider=settings.OIDC.issuer) if settings.OIDC else of(user).none()


def outdated() -> QuerySet[Any]:
    """Links made under another issuer or client id, which the provider may not recognise."""
    found: QuerySet[Any] = SocialAccount.objects.all()
    if not settings.OIDC:
        return found.none()
    is_ours = Q(extra_data={CLIENT_ID: settings.OIDC.client_id}) | Q(extra_data={})
    return found.exclude(is_ours, provider=settings.OIDC.issuer)


def is_up_to_date(user: User) -> bool:
    return current(user).exclude(pk__in=outdated()).exists()
