"""A player's choices about notifications, and the browsers that they have subscribed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from zoneinfo import available_timezones

from allauth.account.models import EmailAddress
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.models.notices import Category
from accounts.players import lock_player
from accounts.socket_sessions import socket_sessions
from common.database.batches import batches
from common.errors import Conflict, Malformed
from common.rate_limits import RateLimit
from common.text import Text
from notifications import hours, web_push
from notifications.models import DAILY, Delivery, Subscriber, Subscription

MOST_BROWSERS = 5
SUBSCRIBING = RateLimit("push subscriptions", 30, timedelta(hours=1))


@dataclass(frozen=True)
class Visit:
    """Where a player last used the site, which says how to write to them."""

    site: str
    language: str
    time_zone: str | None = None


def switches_for(user: User | None) -> dict[str, Text]:
    """The label of each switch that concerns this member, or a guest."""
    labels: dict[str, Text] = {each.value: each.label for each in Category if each.concerns(user)}
    return labels | {DAILY: _("I have not played the daily yet")}


def address_of(user: User | None) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary", "pk")
    return confirmed.values_list("email", flat=True).first() if user else None


@transaction.atomic
def change(
    player: Player,
    visit: Visit,
    switches: Mapping[str, bool],
    reminder_hour: int | None = None,
    by_email: bool | None = None,
) -> None:
    if switches.keys() - switches_for(player.user).keys():
        raise Malformed(_("You have no such switch."))
    if by_email and not address_of(player.user):
        raise Conflict(_("Confirm an e-mail address first."), "no_confirmed_address")
    subscriber = _locked(player, visit)
    if by_email and not subscriber.by_email:
        _switch_on_if_silent(subscriber)
    wanted = dict.fromkeys(subscriber.switches, True) | dict(switches)
    subscriber.switches = [name for name, is_on in wanted.items() if is_on]
    if by_email is not None:
        subscriber.by_email = by_email
    if reminder_hour not in (None, subscriber.reminder_hour):
        subscriber.reminder_hour, subscriber.remind_at = reminder_hour, None
    _save(subscriber)


@transaction.atomic
def subscribe(
    player: Player,
    visit: Visit,
    *,
    session_key: str,
    endpoint: str,
    p256dh: str,
    auth: str,
    device: str,
) -> None:
    """A browser has one subscription, which belongs to whoever asked last."""
    if not (service := web_push.service_of(endpoint)):
        message = _("This site does not send to this browser’s push service.")
        raise Malformed(message, "unknown_push_service")
    if not web_push.are_usable_keys(p256dh, auth):
        raise Malformed(_("The browser gave keys that cannot be used."))
    subscriber = _locked(player, visit)
    own = subscriber.subscriptions
    if not own.filter(endpoint=endpoint).exists():
        SUBSCRIBING.spend(player.pk)
        _switch_on_if_silent(subscriber)
    replaced = Subscription.objects.filter(Q(endpoint=endpoint) | Q(session_key=session_key))
    replaced.exclude(subscriber=subscriber, endpoint=endpoint).delete()
    browser = {"session_key": session_key, "p256dh": p256dh, "auth": auth, "device": device}
    Subscription.objects.update_or_create(
        endpoint=endpoint, defaults=browser | {"subscriber": subscriber, "service": service}
    )
    _drop_oldest_browsers(subscriber)
    _save(subscriber)


def _locked(player: Player, visit: Visit) -> Subscriber:
    lock_player(player)
    rows = Subscriber.objects.select_for_update(no_key=True)
    subscriber = rows.get_or_create(player=player)[0]
    subscriber.site, subscriber.language = visit.site, visit.language
    # A browser may know of a zone that the server does not, which is no fault of the player's.
    if visit.time_zone not in (None, subscriber.time_zone) and visit.time_zone in _known_zones():
        subscriber.time_zone, subscriber.remind_at = visit.time_zone, None
    return subscriber


@cache
def _known_zones() -> set[str]:
    return available_timezones()


def _switch_on_if_silent(subscriber: Subscriber) -> None:
    """Asking for notifications with every switch off means all but the daily reminder.

    It includes those that do not concern the player yet, since a guest may sign up.
    """
    subscriber.switches = subscriber.switches or list(Category.values)


def _save(subscriber: Subscriber) -> None:
    if DAILY not in subscriber.switches:
        subscriber.remind_at = None
    elif subscriber.remind_at is None:
        subscriber.remind_at = hours.next_time(subscriber.reminder_hour, subscriber.zone)
    subscriber.save()


def _drop_oldest_browsers(subscriber: Subscriber) -> None:
    browsers = subscriber.subscriptions.select_related("subscriber").order_by("-created_at", "-pk")
    if len(browsers) > MOST_BROWSERS:
        ended = forget_ended(browsers)
        surplus = [each.pk for each in browsers if each not in ended][MOST_BROWSERS:]
        Subscription.objects.filter(pk__in=surplus).delete()


def forget_ended(subscriptions: Collection[Subscription]) -> set[Subscription]:
    """Deletes and returns those whose session has ended, in whatever way."""
    return _sort_by_session(subscriptions)[1]


def still_theirs(subscriptions: Collection[Subscription]) -> set[Subscription]:
    """Those whose browser is their player's now. A guest's waits while a member is signed in."""
    return _sort_by_session(subscriptions)[0]


def _sort_by_session(
    subscriptions: Collection[Subscription],
) -> tuple[set[Subscription], set[Subscription]]:
    sessions = socket_sessions([each.session_key for each in subscriptions])
    theirs, ended = set(), set()
    for each in subscriptions:
        if each.session_key not in sessions:
            ended.add(each)
        elif sessions[each.session_key].player_id == each.subscriber.player_id:
            theirs.add(each)
    if ended:
        # One that has meanwhile followed its session to a new key is spared.
        keys = [each.session_key for each in ended]
        Subscription.objects.filter(session_key__in=keys).delete()
    return theirs, ended


def forget_every_ended() -> None:
    earlier = Subscription.objects.filter(created_at__lt=timezone.now() - timedelta(minutes=1))
    for batch in batches(earlier.select_related("subscriber"), "pk"):
        forget_ended(batch)


def merge(guest: Player, member: Player) -> None:
    """The guest's browser becomes the member's. If the member has set switches, those stay."""
    if not (theirs := Subscriber.objects.filter(player=guest).first()):
        return
    if own := Subscriber.objects.filter(player=member).first():
        theirs.subscriptions.update(subscriber=own)
        Delivery.objects.filter(subscriber=theirs).update(subscriber=own)
        theirs.delete()
        _drop_oldest_browsers(own)
    else:
        Subscriber.objects.filter(pk=theirs.pk).update(player=member)
