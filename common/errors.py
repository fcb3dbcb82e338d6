"""The ways in which a request is refused. `common.responses` turns one into a response."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from common.text import Text


class Refusal(Exception):
    status = 400
    slug = "bad_request"
    title: Text = _("That did not work")
    message: Text = _("The site could not understand that request.")

    def __init__(self, message: Text = "", slug: str = "", **details: Any) -> None:
        self.message = str(message or self.message)
        self.slug = slug or self.slug
        self.details = details
        super().__init__(self.message)

    def as_json(self) -> dict[str, Any]:
        return {"error": self.slug, "message": self.message, **self.details}


class NeedsAccount(Refusal):
    status = 401
    slug = "needs_account"
    title = _("Sign in first")
    message = _("You need to be signed in for that.")


class NotAllowed(Refusal):
    status = 403
    slug = "not_allowed"
    title = _("That is not allowed")
    message = _("You are not allowed to do that.")


class CsrfFailure(NotAllowed):
    slug = "csrf"
    title = _("Please try again")
    message = _("That page was out of date, or cookies are off. Allow cookies and reload it.")


class CookiesOff(CsrfFailure):
    message = _("This needs cookies, and your browser sent none. Allow them for this site.")


class StalePage(CsrfFailure):
    message = _("That page was out of date, so nothing was changed. Open it again.")


class Suspended(NotAllowed):
    slug = "suspended"
    title = _("Your account is suspended")


class NotFound(Refusal):
    status = 404
    slug = "not_found"
    title = _("Nothing here")
    message = _("There is nothing at this address.")


class WrongMethod(Refusal):
    status = 405
    slug = "wrong_method"
    message = _("This address does not take that kind of request.")


class Conflict(Refusal):
    status = 409
    slug = "conflict"


class TooLarge(Refusal):
    status = 413
    slug = "too_large"
    title = _("That is too much")
    message = _("A request may hold at most 64 KB.")


class Malformed(Refusal):
    status = 422
    slug = "malformed"


class TooFast(Refusal):
    status = 429
    slug = "too_fast"
    title = _("Slow down a little")
    message = _("That was too many tries in a short time. Wait a minute, then try again.")


class Broken(Refusal):
    status = 500
    slug = "server_error"
    title = _("Something broke")
    message = _("The fault is ours. Every guess that showed as saved is safe.")


class Unavailable(Refusal):
    status = 503
    slug = "unavailable"
    title = _("Back in a moment")
    message = _(
        "The site cannot reach its database. Your saved rounds are safe. Try again shortly."
    )
