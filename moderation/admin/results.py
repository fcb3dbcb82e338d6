from functools import partial

from django.contrib import admin

from games.boards.models import Result
from moderation.actions import results
from moderation.actions.log import round_in_words
from moderation.actions.results import VOID
from moderation.admin.base import Act, ModerationAdmin


@admin.register(Result)
class ResultAdmin(ModerationAdmin):
    """Boards and daily codes have no page, because they hold secrets."""

    change_form_template = "admin/games/result/round.html"
    list_display = [
        "id",
        "player",
        "mode",
        "difficulty",
        "outcome",
        "seconds",
        "points",
        "finished_at",
    ]
    list_filter = ["mode", "difficulty", "won", "voided", "finished_at"]
    list_select_related = ["player__user"]
    search_fields = ["=player__user__username"]
    search_help_text = "A member's whole name"
    lookups = ["player__user"]
    ordering = ["-pk"]
    fields = ["player", "points", "ranked", "standing", "finished_at"]
    acts = [
        Act("Void", VOID, partial(results.set_voided, voided=True), lambda r: not r.voided),
        Act(
            "Restore",
            "It counts again.",
            partial(results.set_voided, voided=False),
            lambda r: r.voided,
        ),
    ]

    def name_of(self, item: Result) -> str:
        return f"{item.player}: {round_in_words(item)}"

    @admin.display(ordering="score")
    def outcome(self, result: Result) -> str:
        played = f"won in {result.score}" if result.won else "lost"
        return f"{played}, voided" if result.voided else played

    def standing(self, result: Result) -> str:
        if result.voided:
            return "Voided by a moderator. It counts nowhere."
        return "Set aside, out of the statistics." if result.set_aside else "It counts."
