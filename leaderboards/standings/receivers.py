from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import standing_changed
from games.analysis.models import Review
from games.boards.models import Result
from games.boards.modes import Mode
from games.boards.signals import result_recorded, results_voided
from leaderboards.standings import service as computing
from leaderboards.standings.models import Change
from leaderboards.standings.tables import REVIEWED


@receiver(result_recorded)
def note_result(result: Result, **kwargs: Any) -> None:
    if result.ranked:
        Change.objects.create(mode=result.mode, difficulty=result.difficulty)


@receiver(post_save, sender=Review)
def note_review(instance: Review, **kwargs: Any) -> None:
    if instance.cost is not None and instance.board.can_rank:
        Change.objects.create(mode=REVIEWED, difficulty=instance.board.difficulty)


@receiver(standing_changed)
def place_member(user: User, at_once: bool, **kwargs: Any) -> None:
    if at_once:
        computing.place_again(user, wait=False)
    Change.objects.create(user=user)


@receiver(results_voided)
def recount(user: User, **kwargs: Any) -> None:
    computing.recount_dailies(user, wait=False)
    Change.objects.create(user=user, mode=Mode.DAILY)
