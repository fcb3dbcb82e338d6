"""The one place where a password is checked, so that every wrong try counts."""

from allauth.account.utils import filter_users_by_email
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from accounts.signin.limits import WRONG_FOR_ACCOUNT, WRONG_FROM_ADDRESS
from common.addresses import address_of
from common.refusals import TooFast


def check(request: HttpRequest, login: str, password: str) -> User | None:
    """`login` is a username or an address. One that names nobody is locked out alike."""
    named = _named_by(login)
    account, address = named.pk if named else f"nobody {names.spelling(login)}", address_of(request)
    try:
        WRONG_FROM_ADDRESS.spend(address)
        WRONG_FOR_ACCOUNT.spend(account)
    except TooFast as refusal:
        raise ValidationError(refusal.message) from None
    # With no name, it still takes the time of a hash.
    user = auth.authenticate(request, username=named.username if named else "", password=password)
    if user:
        WRONG_FOR_ACCOUNT.refund(account)
        WRONG_FROM_ADDRESS.refund(address)
    return user


def lift_lock_out(user: User) -> None:
    WRONG_FOR_ACCOUNT.forget(user.pk)


def _named_by(login: str) -> User | None:
    """An address that several accounts claim, and none has confirmed, names nobody."""
    if "@" not in login:
        return User.objects.named(login)
    claimants = filter_users_by_email(login, prefer_verified=True)
    return claimants[0] if len(claimants) == 1 else None
