from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import standing_changed
from moderation.reports import appeals


@receiver(standing_changed)
def close_appeals_with_their_suspension(user: User, **kwargs: Any) -> None:
    appeals.close_lapsed(user)
