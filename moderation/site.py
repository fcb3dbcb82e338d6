"""Fits Django's admin to the moderators: the way in, and the group that may use it."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.factors.rules import owed_by_staff
from moderation.members.service import MODERATORS

RIGHTS = [
    "moderate",
    "view_user",
    "view_moderationentry",
    "view_result",
    "view_ratedrace",
    "view_report",
    "view_room",
    "view_dailycode",
    "view_challenge",
    "view_party",
    "view_announcement",
]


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


def set_up_site() -> None:
    admin.site.site_header = admin.site.site_title = "Code Breaker moderation"
    admin.site.index_template = "admin/front_page.html"
    # Their pages would show e-mail addresses, and let rights be edited without a log.
    admin.site.unregister([EmailAddress, Group])


def create_moderators_group(**kwargs: Any) -> None:
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.filter(codename__in=RIGHTS))
