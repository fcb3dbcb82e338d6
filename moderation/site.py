"""Django's admin site, and the way in to it."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.mfa.factors import owed_by_staff


class ModerationSite(admin.AdminSite):
    site_header = site_title = "Code Breaker moderation"
    index_template = "admin/front_page.html"

    def has_permission(self, request: HttpRequest) -> bool:
        """Also requires the second factor of staff. Whoever fails is redirected to `sign_in`."""
        return super().has_permission(request) and not owed_by_staff(request)


def sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own forms are never shown, because they would ignore the lock-out."""
    target = get_next_redirect_url(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect_to_login(target)
    if not request.user.is_staff:
        raise PermissionDenied
    if route := owed_by_staff(request):
        return redirect_to_login(target, route)
    return redirect(target)
