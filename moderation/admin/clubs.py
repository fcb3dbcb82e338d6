from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Prefetch, QuerySet
from django.http import HttpRequest

from accounts.models import Club, Membership
from accounts.models.clubs import Role
from moderation.actions import clubs
from moderation.admin.base import Act, ModerationAdmin, member_link
from moderation.admin.events import figure


@admin.register(Club)
class ClubAdmin(ModerationAdmin):
    """It shows no join code and no pupil."""

    change_list_template = "admin/list_in_words.html"
    list_display = ["name", "kind", "size", "state"]
    list_filter = ["kind", "closed"]
    search_fields = ["name", "former_name"]
    ordering = ["-created_at"]
    fields = ["kind", "owner", "size", "former_name", "state", "created_at"]
    acts = [
        Act("Reset name", "It gets a neutral name, and its owner is told.", clubs.reset_name),
        Act(
            "Restore name",
            "It gets its earlier name back.",
            clubs.restore_name,
            lambda club: club.former_name,
        ),
        Act(
            "Close club",
            "Its page, its link and its rooms close. Nothing is deleted.",
            partial(clubs.set_closed, closed=True),
            lambda club: not club.closed,
        ),
        Act(
            "Reopen club",
            "Its page and its link work again.",
            partial(clubs.set_closed, closed=False),
            lambda club: club.closed,
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        owners = Membership.objects.filter(role=Role.OWNER).select_related("user")
        counted = Club.objects.annotate(
            people=figure(Membership.objects.filter(club=OuterRef("pk")))
        )
        return counted.prefetch_related(Prefetch("memberships", owners, to_attr="owners"))

    def owner(self, club: Any) -> str:
        return member_link(club.owners[0].user_id, club.owners[0].user)

    def size(self, club: Any) -> str:
        return f"{club.people} in it"

    def state(self, club: Club) -> str:
        return "closed" if club.closed else "open"
