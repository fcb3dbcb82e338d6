"""A cookie that marks the accounts which a browser has signed in to, and names none of them.

It is OWASP's device cookie: it earns a few tries at the password, and nothing else.
"""

import secrets

from django.http import HttpRequest, HttpResponse

from accounts.rate_limits import WRONG_FROM_KNOWN_BROWSER
from common import browsers
from common.models import digest, digests

COOKIE = "known"
# A school's computer serves a whole class. The limit keeps the cookie small.
MOST_MARKS, MARK_LENGTH = 40, 12


def mark_of(request: HttpRequest, user_id: object) -> str | None:
    """Returns None unless this browser has signed in to that account."""
    salt, *marks = request.COOKIES.get(COOKIE, "").split(".")
    right = (each[:MARK_LENGTH] for each in digests(COOKIE, salt, str(user_id)))
    return next((mark for mark in right if mark in marks), None)


def remember(request: HttpRequest, response: HttpResponse, user_id: object) -> None:
    salt, *marks = request.COOKIES.get(COOKIE, "").split(".")
    if not all(len(part) == MARK_LENGTH and part.isalnum() for part in (salt, *marks)):
        salt, marks = secrets.token_hex(MARK_LENGTH // 2), []
    mark = digest(COOKIE, salt, str(user_id))[:MARK_LENGTH]
    latest_first = [*dict.fromkeys([mark, *marks])]
    browsers.keep(response, COOKIE, ".".join([salt, *latest_first[:MOST_MARKS]]))


def restore_tries(request: HttpRequest, user_id: object) -> None:
    if mark := mark_of(request, user_id):
        WRONG_FROM_KNOWN_BROWSER.forget(mark)
