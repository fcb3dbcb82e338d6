from datetime import UTC, timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import get_language_info

from accounts.players import require_member
from common.errors import Refusal
from moderation.actions import announcements
from moderation.admin.base import Act, ModerationAdmin
from moderation.models import LONGEST_ANNOUNCEMENT, Announcement


def moment(label: str, from_now: timedelta) -> forms.DateTimeField:
    return forms.DateTimeField(
        label=label,
        initial=lambda: timezone.now() + from_now,
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class WordsField(forms.CharField):
    """A browser counts a line break as one character, and sends it as two."""

    def to_python(self, value: Any) -> str:
        return str(super().to_python(value)).replace("\r\n", "\n")


class AnnouncementForm(forms.Form):
    starts_at = moment("Starts at (UTC)", timedelta())
    ends_at = moment("Ends at (UTC)", timedelta(days=3))

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for code, _ in settings.LANGUAGES:
            self.fields[f"text_{code}"] = WordsField(
                label=get_language_info(code.partition("-")[0])["name"],
                max_length=LONGEST_ANNOUNCEMENT,
                widget=forms.Textarea({"rows": 3, "lang": code}),
            )
        self.order_fields([f"text_{code}" for code, _ in settings.LANGUAGES])

    def clean(self) -> dict[str, Any]:
        answers = self.cleaned_data
        answers["texts"] = {code: answers.pop(f"text_{code}", "") for code, _ in settings.LANGUAGES}
        return answers


@admin.register(Announcement)
class AnnouncementAdmin(ModerationAdmin):
    change_list_template = "admin/list_in_words.html"
    list_display = ["__str__", "state", "term"]
    fields = ["translations", "state", "term"]
    ordering = ["-starts_at"]
    acts = [
        Act(
            "End now",
            "Nobody is shown it from now on.",
            announcements.end,
            lambda item: not item.is_over,
            superuser_only=True,
        )
    ]

    def translations(self, item: Announcement) -> str:
        return "\n".join(
            text for code, text in item.texts.items() if code != settings.LANGUAGE_CODE
        )

    def term(self, item: Announcement) -> str:
        return f"{item.starts_at:%d %b %Y, %H:%M} to {item.ends_at:%d %b %Y, %H:%M} UTC"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    @timezone.override(UTC)
    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            raise PermissionDenied
        form = AnnouncementForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                announcements.announce(require_member(request), **form.cleaned_data)
                messages.success(request, "Announced, and logged.")
                return redirect("admin:moderation_announcement_changelist")
            except Refusal as refusal:
                form.add_error(None, refusal.message)
        context = {"title": "New announcement", "form": form, "longest": LONGEST_ANNOUNCEMENT}
        return render(
            request, "admin/announce.html", self.admin_site.each_context(request) | context
        )
