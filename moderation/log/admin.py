from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User
from moderation.console import ConsoleAdmin
from moderation.log.models import ABOUT_A_REPORT, ModerationEntry


@admin.register(ModerationEntry)
class LogAdmin(ConsoleAdmin):
    list_display = ["created_at", "moderator", "action", "target_name", "detail", "reason"]
    list_filter = ["action", "created_at"]
    search_fields = ["moderator", "target_name", "reason"]
    lookups = ["target_id"]
    fields = ["created_at", "moderator", "action", "target_name", "detail", "reason"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ModerationEntry]:
        """As with the reports themselves, only a superuser learns of those about staff."""
        entries = ModerationEntry.objects.all()
        if request.user.is_superuser:
            return entries
        staff = User.objects.filter(is_staff=True).values("pk")
        return entries.exclude(ABOUT_A_REPORT, target_id__in=staff)
