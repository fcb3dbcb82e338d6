"""Puts implausible play in the moderators' queue. It punishes nobody."""

from datetime import timedelta

from django.db.models import Count, Exists, F, OuterRef, Q
from django.utils import timezone

from games.boards.models import Result
from moderation.reports.models import Report

WINDOW = timedelta(days=30)
TIMES = 3
# Honest play wins an Easy round on the first guess once in 1,296.
LUCKY_ONE_IN = 50

FIRST_GUESS = Q(won=True, score=1)
UNDER_A_SECOND_A_GUESS = Q(won=True, score__gte=4, seconds__lt=F("score") - 1)


def flag_implausible_play() -> None:
    looked_at = Report.objects.filter(
        automatic=True, target=OuterRef("player__user"), closed_at__gte=OuterRef("finished_at")
    )
    recent = Result.objects.filter(
        ~Exists(looked_at),
        player__user__isnull=False,
        ranked=True,
        assisted=False,
        voided=False,
        finished_at__gt=timezone.now() - WINDOW,
    )
    counts = recent.values_list("player__user").annotate(
        rounds=Count("pk"),
        lucky=Count("pk", filter=FIRST_GUESS),
        quick=Count("pk", filter=UNDER_A_SECOND_A_GUESS),
    )
    too_lucky = Q(lucky__gte=TIMES, rounds__lt=F("lucky") * LUCKY_ONE_IN)
    for user_id, rounds, lucky, quick in counts.filter(too_lucky | Q(quick__gte=TIMES)):
        evidence = (
            f"Of {rounds} recent rounds, {lucky} were won on the first guess"
            f" and {quick} at under a second a guess."
        )
        Report.objects.update_or_create(
            automatic=True,
            target_id=user_id,
            reason=Report.Reason.CHEATING,
            status=Report.Status.OPEN,
            defaults={"evidence": evidence},
        )
