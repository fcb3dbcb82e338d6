from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import standing_changed
from games.models import Result
from games.signals import result_recorded
from leaderboards import computing
from leaderboards.models import Change


@receiver(result_recorded)
def note_result(result: Result, **kwargs: Any) -> None:
    if result.ranked:
        Change.objects.create(mode=result.mode, difficulty=result.difficulty)


@receiver(standing_changed)
def place_member(user: User, at_once: bool, **kwargs: Any) -> None:
    if at_once:
        computing.place_again(user, wait=False)
    Change.objects.create(user=user)
