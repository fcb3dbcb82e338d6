from typing import Any

from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import social_access_ended
from social.pairing.models import Ticket


@receiver(social_access_ended)
def take_out_of_the_queue(player: Player, **kwargs: Any) -> None:
    Ticket.objects.filter(player=player).delete()
