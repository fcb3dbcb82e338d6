"""The ways a request can be turned down. Services raise these; `refusal_pages` shows them."""

from typing import Any


class Refusal(Exception):
    status = 400
    slug = "bad_request"
    title = "That did not work"
    message = "The site could not understand that request."

    def __init__(self, message: str = "", slug: str = "", **details: Any) -> None:
        self.message = message or self.message
        self.slug = slug or self.slug
        self.details = details
        super().__init__(self.message)

    def as_json(self) -> dict[str, Any]:
        return {"error": self.slug, "message": self.message, **self.details}


class NeedsAccount(Refusal):
    status = 401
    slug = "needs_account"
    title = "Sign in first"
    message = "You need to be signed in for that."


class NotAllowed(Refusal):
    status = 403
    slug = "not_allowed"
    title = "That is not allowed"
    message = "You are not allowed to do that."


class CsrfFailure(NotAllowed):
    slug = "csrf"
    title = "Please try again"
    message = "That page was out of date, or cookies are off. Allow cookies and reload it."


class CookiesOff(CsrfFailure):
    message = "This needs cookies, and your browser sent none. Allow them for this site."


class StalePage(CsrfFailure):
    message = "That page was out of date, so nothing was changed. Open it again."


class Suspended(NotAllowed):
    slug = "suspended"
    title = "Your account is suspended"


class NotFound(Refusal):
    status = 404
    slug = "not_found"
    title = "Nothing here"
    message = "There is nothing at this address."


class WrongMethod(Refusal):
    status = 405
    slug = "wrong_method"
    message = "This address does not take that kind of request."


class Conflict(Refusal):
    status = 409
    slug = "conflict"


class TooLarge(Refusal):
    status = 413
    slug = "too_large"
    title = "That is too much"
    message = "A request may hold at most 64 KB."


class Malformed(Refusal):
    status = 422
    slug = "malformed"


class TooFast(Refusal):
    status = 429
    slug = "too_fast"
    title = "Slow down a little"
    message = "That was too many tries in a short time. Wait a minute, then try again."


class Broken(Refusal):
    status = 500
    slug = "server_error"
    title = "Something broke"
    message = "The fault is ours. Every guess that showed as saved is safe."


class Unavailable(Refusal):
    status = 503
    slug = "unavailable"
    title = "Back in a moment"
    message = "The site cannot reach its database. Your saved rounds are safe. Try again shortly."
