"""Limits on signing in and up.

They are generous by address, which a whole class may share, and strict by account. allauth's own
are off, because they trust the Host header and let requests through when the cache is busy.
"""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from common.rate_limits import RateLimit, address_of

MINUTE = timedelta(minutes=1)
LOCKED_OUT = _("Too many wrong tries. Wait five minutes, then try again.")
ENOUGH_CODES = _("Too many wrong codes for one day. Use a passkey, or try again tomorrow.")
ENOUGH_MAIL = _("That address was just sent three e-mails. Look in its spam, or wait ten minutes.")

SIGN_UPS = RateLimit("sign-ups", 100, MINUTE)
SIGN_INS = RateLimit("sign-ins", 200, MINUTE)
OTHER_FORMS = RateLimit("account-forms", 100, MINUTE)
WRONG_FROM_ADDRESS = RateLimit("wrong-from-address", 100, MINUTE)
WRONG_FOR_ACCOUNT = RateLimit("wrong-for-account", 5, 5 * MINUTE, LOCKED_OUT)
# A browser that has signed in before gets these tries even while the account is locked out.
WRONG_FROM_KNOWN_BROWSER = RateLimit("wrong-from-known-browser", 5, timedelta(days=1))
# Codes are counted separately, so that only somebody with the password can use up these tries.
WRONG_CODES_IN_A_RUSH = RateLimit("wrong-codes-in-a-rush", 5, 5 * MINUTE, LOCKED_OUT)
# A code is short enough to guess with patience, so it has a daily limit too.
WRONG_CODES = RateLimit("wrong-codes", 20, timedelta(days=1), ENOUGH_CODES)
NEW_ADDRESSES = RateLimit(
    "new-addresses", 10, 60 * MINUTE, _("That is a lot of addresses. Try later.")
)
RESET_MAILS = RateLimit("reset-mails", 3, 10 * MINUTE, ENOUGH_MAIL)
CONFIRMATION_MAILS = RateLimit("confirmation-mails", 3, 10 * MINUTE, ENOUGH_MAIL)

View = Callable[..., HttpResponse]


def by_address(limit: RateLimit, view: View) -> View:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            limit.spend(address_of(request))
        return view(request, *args, **kwargs)

    return limited
