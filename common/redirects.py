from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, fallback: str) -> HttpResponse:
    """To the page of this site that the form names."""
    return redirect(ours_or(request.POST.get("next", ""), fallback))


def ours_or(address: str, fallback: str) -> str:
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else fallback
