"""The one place where a password is checked, so that every wrong try counts."""

from contextlib import suppress

from allauth.account.utils import filter_users_by_email
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from accounts.rate_limits import WRONG_FOR_ACCOUNT, WRONG_FROM_ADDRESS, WRONG_FROM_KNOWN_BROWSER
from accounts.signin import known_browsers
from common.errors import TooFast
from common.rate_limits import RateLimit, address_of


def check(request: HttpRequest, login: str, password: str) -> User | None:
    """`login` is a username or an address. An unknown one is locked out like a real one."""
    named = _named_by(login)
    account = named.pk if named else f"nobody {names.spelling(login)}"
    mark = known_browsers.mark_of(request, account)
    spent: list[tuple[RateLimit, object]] = []
    with suppress(TooFast):
        if mark:
            WRONG_FROM_KNOWN_BROWSER.spend(mark)
            spent.append((WRONG_FROM_KNOWN_BROWSER, mark))
    has_a_spare_try = bool(spent)
    who: object
    for limit, who in (WRONG_FROM_ADDRESS, address_of(request)), (WRONG_FOR_ACCOUNT, account):
        try:
            limit.spend(who)
            spent.append((limit, who))
        except TooFast as refusal:
            if not has_a_spare_try:
                raise ValidationError(refusal.message) from None
    # An unknown name is hashed too, so that the time taken gives nothing away.
    user = auth.authenticate(request, username=named.username if named else "", password=password)
    if user:
        for limit, who in spent:
            limit.refund(who)
    return user


def lift_lock_out(user: User) -> None:
    WRONG_FOR_ACCOUNT.forget(user.pk)


def _named_by(login: str) -> User | None:
    """An address that several accounts claim, and none has confirmed, names nobody."""
    if "@" not in login:
        return User.objects.named(login)
    claimants = filter_users_by_email(login, prefer_verified=True)
    return claimants[0] if len(claimants) == 1 else None
