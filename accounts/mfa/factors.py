"""Who needs a second step, and what a session has proved."""

import time
from typing import Any

from allauth.account.authentication import get_authentication_records
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts import players
from accounts.models import User

PASSKEY, APP, RECOVERY_CODES = "webauthn", "totp", "recovery_codes"
FRESH_SECONDS = 300
MOST_PASSKEYS = 10


def factors_of(user: User) -> QuerySet[Any]:
    found: QuerySet[Any] = Authenticator.objects.filter(user=user).order_by("created_at", "pk")
    return found


def kinds_of(user: User) -> set[str]:
    return set(factors_of(user).values_list("type", flat=True))


def must_have_one(user: User) -> bool:
    return user.is_staff and settings.HTTPS


def has_second_step(user: User) -> bool:
    """A player's passkey adds no second step, so their password alone still works at school."""
    kinds = kinds_of(user)
    return APP in kinds or (PASSKEY in kinds and must_have_one(user))


def fresh_proof(request: HttpRequest, user: User) -> dict[str, Any]:
    """Returns allauth's record of the latest authentication, or {} if it is not recent."""
    # A provider's session may be days old. `accounts.oidc.views` records its fresh sign-ins.
    proofs = [
        p for p in get_authentication_records(request, user) if p["method"] != "socialaccount"
    ]
    return dict(proofs[-1]) if proofs and time.time() - proofs[-1]["at"] < FRESH_SECONDS else {}


def just_used_passkey(request: HttpRequest, user: User) -> bool:
    return fresh_proof(request, user).get("type") == PASSKEY


def way_to_prove(request: HttpRequest, user: User) -> str | None:
    """Names the URL for passing the second step, if this session began before there was one."""
    proofs = get_authentication_records(request, user)
    if any(proof["method"] == "mfa" for proof in proofs) or not has_second_step(user):
        return None
    return "mfa_reauthenticate_webauthn" if PASSKEY in kinds_of(user) else "mfa_reauthenticate"


def owed_by_staff(request: HttpRequest) -> str | None:
    """Names the URL that a staff member must visit before the admin opens, if there is one."""
    user = players.member(request)
    if not (user and must_have_one(user)):
        return None
    return way_to_prove(request, user) if has_second_step(user) else "mfa_index"
