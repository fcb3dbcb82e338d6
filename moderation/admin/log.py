import re
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.template.defaultfilters import pluralize

from accounts.models import User
from moderation.admin import base
from moderation.admin.base import ModerationAdmin
from moderation.models import ABOUT_A_REPORT, ModerationEntry


@admin.register(ModerationEntry)
class LogAdmin(ModerationAdmin):
    change_list_template = "admin/list_in_words.html"
    list_display = ["action", "member", "what", "reason", "by", "created_at"]
    list_filter = ["action", "created_at"]
    search_fields = ["moderator", "target_name", "name_now", "reason"]
    lookups = ["target_id"]
    fields = ["created_at", "moderator", "action", "member", "what", "reason"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModerationEntry]:
        """Only a superuser sees the entries about reports on staff."""
        now_called = User.objects.filter(pk=OuterRef("target_id")).values("username")
        entries = ModerationEntry.objects.annotate(name_now=Subquery(now_called))
        if request.user.is_superuser:
            return entries
        staff = User.objects.filter(is_staff=True).values("pk")
        return entries.exclude(ABOUT_A_REPORT, target_id__in=staff)

    @admin.display(ordering="target_name")
    def member(self, entry: Any) -> str:
        if entry.name_now is None:
            return str(entry.target_name)
        was = "" if entry.name_now == entry.target_name else f" (then {entry.target_name})"
        return base.member_link(entry.target_id, f"{entry.name_now}{was}")

    @admin.display(description="detail")
    def what(self, entry: ModerationEntry) -> str:
        """Older entries list rounds by their ids, and cannot be rewritten."""
        if re.fullmatch(r"\d+(, \d+)*", entry.detail):
            rounds = entry.detail.count(",") + 1
            return f"{rounds} round{pluralize(rounds)}"
        return entry.detail

    @admin.display(description="moderator", ordering="moderator")
    def by(self, entry: ModerationEntry) -> str:
        return f"by {entry.moderator}"
