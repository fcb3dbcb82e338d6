"""Puts implausible play in the moderators' queue. It punishes nobody."""

from datetime import datetime, timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.boards.models import Guess, Result
from games.boards.modes import Mode
from games.engine import rules
from moderation import fair_play
from moderation.models import Report

WINDOW = timedelta(days=30)
# A round's review may come a while after it.
REVIEWED_WITHIN = timedelta(hours=2)


def flag_implausible_play(last_run: datetime | None) -> None:
    fresh = _tested().filter(finished_at__gt=last_run - REVIEWED_WITHIN) if last_run else _tested()
    for user_id in fresh.values_list("player__user", flat=True).distinct():
        if found := fair_play.findings(_rounds_of(user_id)):
            Report.objects.update_or_create(
                automatic=True,
                target_id=user_id,
                reason=Report.Reason.CHEATING,
                status=Report.Status.OPEN,
                defaults={"evidence": "\n".join(found)},
            )


def _tested() -> QuerySet[Result]:
    """Rounds on a code that the site drew at random, and that the player had not met.

    One that took a hint midway stays: hints are taken when luck is bad, so the rest would look
    luckier than they are.
    """
    return Result.objects.filter(
        Q(ranked=True) | Q(mode=Mode.RACE),
        player__user__isnull=False,
        difficulty__in=rules.DIFFICULTIES,
        voided=False,
        finished_at__gt=timezone.now() - WINDOW,
    )


def _rounds_of(user_id: int) -> list[fair_play.Round]:
    """Returns their rounds since their last flag was closed, the oldest first."""
    results = _tested().filter(
        Exists(Guess.objects.filter(board=OuterRef("board"))), player__user=user_id
    )
    flags = Report.objects.filter(automatic=True, target=user_id, reason=Report.Reason.CHEATING)
    if looked_at := flags.aggregate(latest=Max("closed_at"))["latest"]:
        results = results.filter(finished_at__gt=looked_at)
    latest = results.select_related("board__review").order_by("-finished_at", "-pk")
    rounds = []
    for result in reversed(latest[: fair_play.ROUNDS].prefetch_related("board__guesses")):
        review = getattr(result.board, "review", None)
        if not (review and review.is_current):
            break  # Players open the reviews of their best rounds first, so wait for the rest.
        first, last = result.board.rows[0], result.board.rows[-1]
        seconds = (last.created_at - first.created_at).total_seconds()
        rounds.append(fair_play.Round(review.round.rows, result.won, seconds, result.assisted))
    return rounds
