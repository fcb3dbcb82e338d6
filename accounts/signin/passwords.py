"""The one place where a password is checked, so that every wrong try counts."""

from allauth.account.utils import filter_users_by_email
from django.contrib import auth
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts.models import User
from accounts.signin.limits import WRONG_FOR_ACCOUNT, WRONG_FROM_ADDRESS
from common.addresses import address_of
from common.refusals import TooFast

# Any number of accounts can claim an address that nobody has confirmed, and each costs a hash.
MOST_CLAIMANTS = 3


def check(request: HttpRequest, login: str, password: str) -> User | None:
    """`login` is a username or an address. One that names nobody is locked out alike."""
    accounts = {str(user.pk): user.username for user in _named_by(login)}
    accounts = accounts or {f"nobody {login.lower()}": login}
    address = address_of(request)
    try:
        WRONG_FROM_ADDRESS.spend(address)
        for account, name in accounts.items():
            WRONG_FOR_ACCOUNT.spend(account)
            if user := auth.authenticate(request, username=name, password=password):
                WRONG_FOR_ACCOUNT.refund(account)
                WRONG_FROM_ADDRESS.refund(address)
                return user
    except TooFast as refusal:
        raise ValidationError(refusal.message) from None
    return None


def lift_lock_out(user: User) -> None:
    WRONG_FOR_ACCOUNT.forget(user.pk)


def _named_by(login: str) -> list[User]:
    if "@" not in login:
        return list(User.objects.filter(username__iexact=login))
    claimants = filter_users_by_email(login, prefer_verified=True)
    return sorted(claimants, key=lambda user: user.pk)[:MOST_CLAIMANTS]
