from functools import partial

from django.contrib import admin

from games.bots import BOTS
from leaderboards.models import RatedRace
from moderation.actions import log, races
from moderation.admin.base import Act, ModerationAdmin


@admin.register(RatedRace)
class RatedRaceAdmin(ModerationAdmin):
    list_display = fields = ("user", "against", "outcome", "rating", "raced_at")
    list_filter = ["voided", "raced_at"]
    list_select_related = ["user", "rival"]
    search_fields = ["=user__username"]
    search_help_text = "A member's whole name"
    ordering = ["-pk"]
    acts = [
        Act(
            "Void",
            races.VOID,
            partial(races.set_voided, voided=True),
            lambda side: not side.voided,
        ),
        Act(
            "Restore",
            "It counts again.",
            partial(races.set_voided, voided=False),
            lambda side: side.voided,
        ),
    ]

    def name_of(self, item: RatedRace) -> str:
        return f"{item.user}: {log.race_in_words(item)}"

    @admin.display
    def against(self, side: RatedRace) -> str:
        return str(BOTS[side.bot].name if side.bot else side.rival or "a former member")

    @admin.display
    def outcome(self, side: RatedRace) -> str:
        played = log.outcome_of(side)
        return f"{played}, voided" if side.voided else played

    @admin.display
    def rating(self, side: RatedRace) -> str:
        return f"{side.before:.0f} {side.change:+.0f}"
