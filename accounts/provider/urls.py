from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import include, path, re_path

from accounts.signin.limits import OTHER_FORMS, SIGN_INS, SIGN_UPS, View, by_address
from common.lazy_views import on_first_use
from common.limits import Limit


def page(name: str, limit: Limit) -> View:
    view = by_address(limit, on_first_use(f"accounts.provider.views.{name}"))

    def if_there_is_a_provider(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not settings.OIDC:
            raise Http404
        return view(request, **kwargs)

    return if_there_is_a_provider


# But for the first and last, the names and the parameter are those that allauth looks for.
pages = [
    path("provider/", page("leave", SIGN_INS), name="provider_sign_in"),
    re_path(
        r"^(?P<provider_id>provider)/callback/$",
        page("come_back", SIGN_INS),
        name="openid_connect_callback",
    ),
    path("provider/name/", page("ChooseName", SIGN_UPS), name="socialaccount_signup"),
    path("provider/unlink/", page("unlink", OTHER_FORMS), name="provider_unlink"),
]
urlpatterns = [path("accounts/", include(pages))]
