from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import standing_changed
from games.boards.models import Result
from games.boards.modes import Mode
from games.boards.signals import result_recorded, results_voided
from games.review.models import Review
from leaderboards.models import Change, LuckyShot
from leaderboards.tables import computing


@receiver(result_recorded)
def note_result(result: Result, **kwargs: Any) -> None:
    if result.mode == Mode.DAILY and result.won:
        LuckyShot.note(result)
    if result.ranked or result.mode == Mode.DAILY:
        Change.objects.create(cause=Change.Cause.RESULT, result=result)


@receiver(post_save, sender=Review)
def note_review(instance: Review, **kwargs: Any) -> None:
    board = instance.board
    if instance.cost is not None and board.can_rank and board.player and board.player.user_id:
        Change.objects.create(cause=Change.Cause.REVIEW, user_id=board.player.user_id)


@receiver(standing_changed)
def place_member(user: User, at_once: bool, **kwargs: Any) -> None:
    if at_once:
        computing.place_again(user, wait=False)
    Change.objects.create(user=user)


@receiver(results_voided)
def recount(user: User, **kwargs: Any) -> None:
    computing.recount_dailies(user)
    Change.objects.create(cause=Change.Cause.RECOUNT, user=user)
