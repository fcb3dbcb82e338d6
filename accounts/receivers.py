from typing import Any

from allauth.socialaccount.signals import social_account_added
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import lifecycle, players, provider_links
from accounts.models import Player, User


@receiver(user_logged_in)
def carry_guest_over(request: HttpRequest, user: User, **kwargs: Any) -> None:
    # What a guest did on a class's device is not the next pupil's.
    if not user.is_pupil and (guest := players.guest_of(request.session)):
        lifecycle.carry_over(guest, Player.objects.get_or_create(user=user)[0])


@receiver(social_account_added)
def replace_outdated_links(sociallogin: Any, **kwargs: Any) -> None:
    provider_links.outdated().filter(user=sociallogin.user).delete()
