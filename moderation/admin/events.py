"""Dailies, challenges and game nights. No page here shows a code, or a challenge's link."""

from typing import Any

from django.contrib import admin
from django.db.models import Func, OuterRef, Prefetch, QuerySet, Subquery
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.html import format_html

from games.boards.models import Result, Status
from games.boards.modes import Mode
from games.daily.models import DailyCode
from moderation.admin import base
from moderation.admin.base import ModerationAdmin
from social.challenges.models import Attempt, Challenge
from social.game_nights.models import Party, PartyRound
from social.rooms.models import Seat


def figure(rows: QuerySet[Any], function: str = "COUNT", of: str = "pk") -> Subquery:
    """Aggregates in a subquery, which unlike a join runs only for the rows on the page."""
    return Subquery(rows.order_by().values(figure=Func(of, function=function)))


class EventAdmin(ModerationAdmin):
    change_list_template = "admin/list_in_words.html"
    list_display_links = None
    sortable_by = ()

    def get_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.list_display


@admin.register(DailyCode)
class DailyAdmin(EventAdmin):
    list_display = ["day", "played", "won", "average"]
    ordering = ["-date"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DailyCode]:
        results = Result.objects.filter(mode=Mode.DAILY, date=OuterRef("date"), voided=False)
        wins = results.filter(won=True)
        return DailyCode.objects.defer("code").annotate(
            rounds=figure(results), wins=figure(wins), guesses=figure(wins, "SUM", "score")
        )

    def day(self, daily: Any) -> str:
        return format_html("<strong>{}</strong>", f"{daily.date.day} {daily.date:%b %Y}")

    def played(self, daily: Any) -> str:
        return f"{daily.rounds:,} played"

    def won(self, daily: Any) -> str:
        return f"{daily.wins:,} won"

    def average(self, daily: Any) -> str:
        return f"{daily.guesses / daily.wins:.1f} guesses a win" if daily.wins else ""


@admin.register(Challenge)
class ChallengeAdmin(EventAdmin):
    list_display = ["built_by", "difficulty", "tried", "state", "created_at"]
    search_fields = ["=maker__user__username"]
    search_help_text = "A member's whole name"
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Challenge]:
        attempts = Attempt.objects.filter(challenge=OuterRef("pk"))
        challenges = Challenge.objects.defer("code", "join_code").select_related("maker__user")
        return challenges.annotate(
            tries=figure(attempts), wins=figure(attempts.filter(board__status=Status.WON))
        )

    def built_by(self, challenge: Challenge) -> str:
        maker = challenge.maker
        return base.member_link(maker.user_id if maker else None, challenge.maker_name)

    def tried(self, challenge: Any) -> str:
        return f"{challenge.tries:,} tried, {challenge.wins:,} cracked it"

    def state(self, challenge: Challenge) -> str:
        return "expired" if challenge.has_expired else "open"


@admin.register(Party)
class GameNightAdmin(EventAdmin):
    list_display = ["room_link", "host", "people", "progress", "state", "last_change"]
    search_fields = ["=room__code"]
    search_help_text = "A room's code"
    ordering = ["-room__changed_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Party]:
        seats = Seat.objects.filter(room=OuterRef("room"))
        hosts = Seat.objects.filter(host=True).select_related("player__user")
        nights = Party.objects.select_related("room").annotate(
            seats=figure(seats), begun=figure(PartyRound.objects.filter(night=OuterRef("night")))
        )
        return nights.prefetch_related(Prefetch("room__seats", hosts, to_attr="hosts"))

    @admin.display(description="night")
    def room_link(self, party: Party) -> str:
        url = reverse("admin:social_room_change", args=[party.pk])
        return format_html('<a href="{}"><strong>{}</strong></a>', url, party.room)

    def host(self, party: Any) -> str:
        for seat in party.room.hosts:
            return format_html("by {}", base.member_link(seat.player.user_id, seat.player.name))
        return "its host has left"

    def people(self, party: Any) -> str:
        return f"{party.seats} {pluralize(party.seats, 'person,people')}"

    def progress(self, party: Any) -> str:
        return f"{party.begun} of {party.length} round{pluralize(party.length)}"

    def state(self, party: Party) -> str:
        return party.room.status

    def last_change(self, party: Party) -> str:
        return date_format(party.room.changed_at, "DATETIME_FORMAT")
