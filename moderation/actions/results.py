"""Moderators' acts on results."""

from django.db.models import QuerySet

from accounts import notices
from accounts.models import User
from common.errors import Conflict
from games.boards.models import Result
from games.boards.signals import results_voided
from moderation.actions import members, notice_kinds
from moderation.actions.log import NAMED, log, round_in_words, some_of


def set_voided(moderator: User, result: Result, reason: str, *, voided: bool) -> None:
    if result.player.user is None:
        raise Conflict("A guest's result never ranks, so there is nothing to void.")
    mark(moderator, result.player.user, Result.objects.filter(pk=result.pk), reason, voided)


def set_all_voided(moderator: User, target: User, reason: str, *, voided: bool) -> None:
    mark(moderator, target, Result.objects.filter(player__user=target), reason, voided)


def mark(
    moderator: User, target: User, results: QuerySet[Result], reason: str, voided: bool
) -> None:
    verb = "voided" if voided else "restored"
    with members.acting_on(target) as user:
        changing = results.exclude(voided=voided)
        if not (ids := list(changing.order_by("pk").values_list("pk", flat=True))):
            raise Conflict(f"{user} has no such result left to be {verb}.")
        changing.update(voided=voided)
        results_voided.send(Result, user=user)
        latest = Result.objects.filter(pk__in=ids[-NAMED:]).order_by("-pk")
        named = some_of([round_in_words(result) for result in latest], len(ids))
        log(moderator, user, f"{verb} results", reason, named)
        told = notice_kinds.RESULTS_VOIDED if voided else notice_kinds.RESULTS_RESTORED
        notices.notify(user, told, count=len(ids), reason=reason)


VOID = "It stops counting for leaderboards, statistics, bests and streaks."
