"""The moderators' console: its front page, and the group that may use it."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.utils import get_next_redirect_url
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from accounts.models import User
from accounts.moderation import MODERATORS
from accounts.players import require_member
from common.jobs import jobs
from games import days
from games.models import Mode, Result
from social.models import Report, Room

RIGHTS = [
    "moderate",
    "view_user",
    "view_moderationentry",
    "view_result",
    "view_report",
    "view_room",
]
QUEUE_LENGTH = 15


def todays_play() -> dict[str, int]:
    midnight = days.end_of(days.today() - days.DAY)
    rounds = Result.objects.filter(finished_at__gte=midnight).aggregate(
        rounds=Count("pk"),
        players=Count("player", distinct=True),
        dailies=Count("pk", filter=Q(mode=Mode.DAILY)),
    )
    return {
        **{f"{name} today": figure for name, figure in rounds.items()},
        "new members today": User.objects.filter(date_joined__gte=midnight).count(),
        "open rooms": Room.objects.open().count(),
    }


def front_page(request: HttpRequest) -> TemplateResponse:
    context: dict[str, Any] = {"title": "Moderation"}
    if request.user.has_perm("social.view_report"):
        visible = Report.objects.for_eyes_of(require_member(request))
        queue = visible.open().select_related("reporter", "target").order_by("pk")
        context |= {
            "reports": queue[:QUEUE_LENGTH],
            "open_reports": queue.count(),
            "today": todays_play(),
            "jobs": jobs(),
        }
    return admin.site.index(request, context)


def sign_in(request: HttpRequest) -> HttpResponse:
    """The admin's own forms are never shown, because they would ignore the lock-out."""
    target = get_next_redirect_url(request) or reverse("admin:index")
    if not request.user.is_authenticated:
        return redirect_to_login(target)
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect(target)


def set_up_site() -> None:
    admin.site.site_header = admin.site.site_title = "Code Breaker moderation"
    admin.site.index_template = "admin/front_page.html"
    # Their pages would show e-mail addresses, and let rights be edited without a log.
    admin.site.unregister([EmailAddress, Group])


def create_moderators_group(**kwargs: Any) -> None:
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.filter(codename__in=RIGHTS))
