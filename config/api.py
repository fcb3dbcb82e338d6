"""The root of the JSON API."""

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

import accounts.api
import games.api
import leaderboards.api
import social.challenges_api
import social.friends_api
import social.rooms_api
from accounts.api_auth import Visitor
from common import refusals
from config.errors import respond

api = NinjaAPI(
    title="Code Breaker", version="1", auth=Visitor(), docs_url=None, urls_namespace="api"
)
api.add_router("", accounts.api.router)
api.add_router("", games.api.router)
api.add_router("", social.friends_api.router)
api.add_router("", social.rooms_api.router)
api.add_router("", social.challenges_api.router)
api.add_router("", leaderboards.api.router)


@api.exception_handler(refusals.Refusal)
def refused(request: HttpRequest, refusal: refusals.Refusal) -> HttpResponse:
    return respond(request, refusal)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, RequestDataTooBig):
        return respond(request, refusals.TooLarge())
    return respond(request, refusals.Malformed("The request's body is not valid JSON."))


@api.exception_handler(ValidationError)
def malformed(request: HttpRequest, error: ValidationError) -> HttpResponse:
    problem = error.errors[0]
    source, *_, field = problem["loc"]
    if source == "path":
        return respond(request, refusals.NotFound())
    return respond(request, refusals.Malformed(f"{field}: {problem['msg']}."))
