"""What all of the JSON API shares: its errors, and how they are documented."""

import re
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema
from ninja.errors import HttpError, ValidationError
from ninja.operation import Operation

from common import errors
from common.responses import error_response


class Api(NinjaAPI):
    """A Django Ninja API whose errors are all an `ErrorOut`."""

    document: Any = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.exception_handler(errors.Refusal)(refused)
        self.exception_handler(HttpError)(unreadable)
        self.exception_handler(ValidationError)(malformed)

    def get_openapi_schema(self, **options: Any) -> Any:
        """The document is kept, because making it is slow and anyone can ask for it."""
        self.document = self.document or super().get_openapi_schema(**options)
        return self.document

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Ninja's own ids hold the module's name, so they would change whenever a file moves."""
        return "_".join(re.findall(r"[a-z]+", f"{operation.methods[0].lower()} {operation.path}"))


def refused(request: HttpRequest, refusal: errors.Refusal) -> HttpResponse:
    return error_response(request, refusal)


def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, RequestDataTooBig):
        return error_response(request, errors.TooLarge())
    return error_response(request, errors.Malformed(_("The request’s body is not valid JSON.")))


def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problem = error.errors[0]
    source, *_, field = problem["loc"]
    if source == "path":
        return error_response(request, errors.NotFound())
    return error_response(request, errors.Malformed(f"{field}: {_explain(problem)}"))


def _explain(problem: dict[str, Any]) -> str:
    """pydantic's messages are more exact, but they exist only in English."""
    if get_language() == settings.LANGUAGE_CODE:
        return f"{problem['msg']}."
    if problem["type"] == "missing":
        return _("This field is required.")
    return _("That is not a value that this field takes.")


class ErrorOut(Schema):
    error: str
    message: str


def responses(success: Any, pending: Any = None) -> dict[Any, Any]:
    """Lists a route's responses for the OpenAPI document, with the errors that any may give."""
    own = {200: success, 202: pending} if pending else {200: success}
    return {**own, frozenset({401, 403, 404, 409, 413, 422, 429, 503}): ErrorOut}
