from django.http import HttpRequest, HttpResponse
from ninja import Router

from accounts.preferences import service as preferences
from accounts.preferences.service import Preferences
from common.answers import answers

router = Router(tags=["players"])


@router.get("/settings", response=answers(Preferences))
def read_settings(request: HttpRequest) -> Preferences:
    return preferences.current(request)


@router.patch("/settings", response=answers(Preferences))
def change_settings(request: HttpRequest, response: HttpResponse, body: Preferences) -> Preferences:
    """Changes the fields that are sent and leaves the rest."""
    return preferences.change(request, response, body)
