from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import players
from accounts.membership import service as membership
from accounts.models import Player, User


@receiver(user_logged_in)
def carry_guest_over(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if guest := players.guest_of(request.session):
        membership.carry_over(guest, Player.objects.get_or_create(user=user)[0])
