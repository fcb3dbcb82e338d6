"""The moderators' console: its front page, and the group that may use it."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.db.models import Count, Q
from django.http import HttpRequest
from django.template.response import TemplateResponse

from accounts.models import User
from accounts.moderation import MODERATORS
from accounts.players import require_member
from config.health import jobs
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


def set_up_site() -> None:
    admin.site.site_header = admin.site.site_title = "Code Breaker moderation"
    admin.site.index_template = "admin/front_page.html"
    # Their pages would show e-mail addresses, and let rights be edited without a log.
    admin.site.unregister([EmailAddress, Group])
    # The admin's own form would ignore the lock-out.
    admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]


def create_moderators_group(**kwargs: Any) -> None:
    group, _ = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.filter(codename__in=RIGHTS))
