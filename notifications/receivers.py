from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from accounts import players
from accounts.models import Notice, Player
from accounts.signals import language_chosen, notice_sent, session_key_changed, social_access_ended
from notifications import outbox
from notifications.models import Subscriber, Subscription


@receiver(notice_sent)
def add_to_outbox(notice: Notice, is_fleeting: bool, **kwargs: Any) -> None:
    outbox.add(notice, is_fleeting)


@receiver(session_key_changed)
def follow_session(old: str, new: str, **kwargs: Any) -> None:
    Subscription.objects.filter(session_key=old).update(session_key=new)


@receiver(user_logged_out)
def forget_browser(request: HttpRequest, **kwargs: Any) -> None:
    """However else a session ends, that is found before anything is sent."""
    Subscription.objects.filter(session_key=request.session.session_key).delete()


@receiver(social_access_ended)
def forget_browsers_of_the_suspended(player: Player, **kwargs: Any) -> None:
    Subscription.objects.filter(
        subscriber__player=player, subscriber__player__user__suspended_until__gt=timezone.now()
    ).delete()


@receiver(language_chosen)
def follow_language(request: HttpRequest, language: str, **kwargs: Any) -> None:
    if player := players.current_player(request):
        Subscriber.objects.filter(player=player).update(language=language)
