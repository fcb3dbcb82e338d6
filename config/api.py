"""The root of the JSON API."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from accounts.visits.api_auth import Visitor
from common import features, refusals
from common.refusal_pages import respond


class Api(NinjaAPI):
    document: Any = None

    def get_openapi_schema(self, **options: Any) -> Any:
        """Made once: it is slow, and anyone can ask for it."""
        self.document = self.document or super().get_openapi_schema(**options)
        return self.document


api = Api(title="Code Breaker", version="1", auth=Visitor(), docs_url=None, urls_namespace="api")
for module in features.modules("api"):
    api.add_router("", module.router)


@api.exception_handler(refusals.Refusal)
def refused(request: HttpRequest, refusal: refusals.Refusal) -> HttpResponse:
    return respond(request, refusal)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, RequestDataTooBig):
        return respond(request, refusals.TooLarge())
    return respond(request, refusals.Malformed(_("The request’s body is not valid JSON.")))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problem = error.errors[0]
    source, *_, field = problem["loc"]
    if source == "path":
        return respond(request, refusals.NotFound())
    return respond(request, refusals.Malformed(f"{field}: {_explain(problem)}"))


def _explain(problem: dict[str, Any]) -> str:
    """pydantic says more, but only in English."""
    if get_language() == settings.LANGUAGE_CODE:
        return f"{problem['msg']}."
    if problem["type"] == "missing":
        return _("This field is required.")
    return _("That is not a value that this field takes.")
