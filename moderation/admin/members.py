from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import User
from accounts.players import require_member
from moderation.actions import members, password_links, races, results
from moderation.actions.results import VOID
from moderation.actions.verdicts import Warn
from moderation.admin.base import Act, ModerationAdmin
from moderation.admin.forms import SuspensionForm
from moderation.models import Report


class SuspendedFilter(admin.SimpleListFilter):
    title = parameter_name = "suspended"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("yes", "Yes")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(suspended_until__gt=timezone.now()) if self.value() else queryset


@admin.register(User)
class MemberAdmin(ModerationAdmin):
    change_form_template = "admin/accounts/user/member.html"
    list_display = ["username", "standing", "date_joined", "seen_at"]
    list_filter = [
        SuspendedFilter,
        "barred_from_leaderboards",
        "barred_from_social",
        "is_staff",
        "is_demo",
    ]
    search_fields = ["username", "earlier_names__name"]
    ordering = ["-pk"]
    fields = ["standing", "date_joined", "seen_at"]
    acts = [
        Act("Warn", Warn.effect, members.warn, lambda user: not user.warning),
        Act(
            "Withdraw warning",
            "If they have not read it yet, they never will.",
            members.withdraw_warning,
            lambda user: user.warning,
        ),
        Act(
            "Reset name",
            "They get a neutral name, and can choose a new one. Nobody can take the old one.",
            members.reset_name,
            lambda user: not user.former_name,
        ),
        Act(
            "Restore name",
            "They get back the name they had before it was reset.",
            members.restore_name,
            lambda user: user.former_name,
        ),
        Act(
            "Bar from leaderboards",
            "They leave every leaderboard, and keep their own statistics.",
            partial(members.set_leaderboard_bar, barred=True),
            lambda user: not user.barred_from_leaderboards,
        ),
        Act(
            "Allow on leaderboards",
            "They return to every leaderboard.",
            partial(members.set_leaderboard_bar, barred=False),
            lambda user: user.barred_from_leaderboards,
        ),
        Act(
            "Bar from social features",
            "They leave their rooms, and cannot add friends, invite, host or join.",
            partial(members.set_social_bar, barred=True),
            lambda user: not user.barred_from_social,
        ),
        Act(
            "Allow social features",
            "They can add friends and play in rooms again.",
            partial(members.set_social_bar, barred=False),
            lambda user: user.barred_from_social,
        ),
        Act(
            "Suspend",
            "They leave the leaderboards and their rooms, and cannot play.",
            members.suspend,
            form=SuspensionForm,
        ),
        Act(
            "Lift suspension",
            "They can play again, and return to the leaderboards.",
            members.lift_suspension,
            lambda user: user.is_suspended,
        ),
        Act(
            "Appoint as moderator",
            "They can use this console.",
            partial(members.set_moderator, appointed=True),
            lambda user: not user.is_staff,
            superuser_only=True,
        ),
        Act(
            "Dismiss as moderator",
            "They can no longer use this console.",
            partial(members.set_moderator, appointed=False),
            lambda user: user.is_staff,
            superuser_only=True,
        ),
        Act(
            "Make password link",
            "Whoever has the link can set this member’s password, once, within 24 hours. Be sure"
            " that it is really they who ask. A second factor is still needed to sign in.",
            password_links.make,
            password_links.can_have_one,
            superuser_only=True,
            shows="admin/password_link.html",
        ),
        Act("Void all results", VOID, partial(results.set_all_voided, voided=True)),
        Act(
            "Restore all results",
            "They all count again, those voided one by one too.",
            partial(results.set_all_voided, voided=False),
        ),
        Act("Void all races", races.VOID, partial(races.set_all_voided, voided=True)),
        Act(
            "Restore all races",
            "They all count again, those voided one by one too.",
            partial(races.set_all_voided, voided=False),
        ),
    ]

    @admin.display
    def standing(self, user: User) -> str:
        return members.standing_of(user)

    def page_context(self, request: HttpRequest, item: User) -> dict[str, Any]:
        """Adds links to the open reports about this member."""
        if not request.user.has_perm("social.view_report"):
            return {}
        waiting = Report.objects.for_eyes_of(require_member(request)).open().filter(target=item)
        return {"open_reports": waiting.select_related("reporter", "target").order_by("pk")[:5]}
