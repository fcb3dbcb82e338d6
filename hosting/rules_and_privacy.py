"""The Rules and Privacy pages. Their figures come from the code that they describe."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from hosting.backups.store import WEEKS_KEPT
from moderation.models import DAYS_KEPT
from social.rooms.upkeep import CLOSED_UNTIL_DELETED


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/rules.html", {"contact": settings.CONTACT})


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    context = {
        "contact": settings.CONTACT,
        "guest_days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days,
        "room_days": CLOSED_UNTIL_DELETED.days,
        "contact_days": DAYS_KEPT,
        "backup_weeks": WEEKS_KEPT if settings.BACKUPS.is_on else None,
        "provider": settings.OIDC and settings.OIDC.name,
        "sends_mail": settings.MAIL_IS_SET_UP,
        "counts_addresses": settings.RATE_LIMITS,
    }
    return render(request, "hosting/privacy.html", context)
