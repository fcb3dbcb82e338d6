from django.http import HttpRequest
from django.utils.translation import get_language
from ninja import Field, Router, Schema

from accounts import devices, players
from accounts.models import Player
from common.api import responses
from notifications import subscribers, web_push
from notifications.models import Subscriber, Subscription

router = Router(tags=["notifications"])

BASE64 = r"^[A-Za-z0-9_-]+={0,2}$"


class PushKeys(Schema):
    p256dh: str = Field(max_length=88, pattern=BASE64)
    auth: str = Field(max_length=24, pattern=BASE64)


class PushSubscriptionIn(Schema):
    endpoint: str = Field(max_length=2000)
    keys: PushKeys
    time_zone: str | None = Field(None, max_length=64)


class PushEndpoint(Schema):
    endpoint: str | None = Field(None, max_length=2000, pattern=r"^[!-~]*$")


class NotificationChanges(Schema):
    switches: dict[str, bool] = {}
    reminder_hour: int | None = Field(None, ge=0, le=23)
    email: bool | None = None
    time_zone: str | None = Field(None, max_length=64)


class Notifications(Schema):
    switches: dict[str, bool]
    reminder_hour: int
    email: bool
    time_zone: str
    language: str
    endpoint: str | None
    public_key: str


def notifications_of(request: HttpRequest, player: Player | None) -> Notifications:
    """`endpoint` is this browser's, if it is subscribed."""
    saved = Subscriber.objects.filter(player=player).first() if player else None
    here = saved and saved.subscriptions.filter(session_key=request.session.session_key).first()
    chosen = saved or Subscriber(language=str(get_language()))
    names = subscribers.switches_for(players.member(request))
    return Notifications(
        switches={name: name in chosen.switches for name in names},
        reminder_hour=chosen.reminder_hour,
        email=chosen.by_email,
        time_zone=chosen.time_zone,
        language=chosen.language,
        endpoint=here.endpoint if here else None,
        public_key=web_push.signing_key().public_key,
    )


def _visit(request: HttpRequest, time_zone: str | None) -> subscribers.Visit:
    site = f"{request.scheme}://{request.get_host()}"
    return subscribers.Visit(site, str(get_language()), time_zone)


@router.get("/notifications", response=responses(Notifications))
def read_notifications(request: HttpRequest) -> Notifications:
    return notifications_of(request, players.current_player(request))


@router.patch("/notifications", response=responses(Notifications))
def change_notifications(request: HttpRequest, body: NotificationChanges) -> Notifications:
    """Changes the fields and switches that are sent, and leaves the rest."""
    player, visit = players.ensure_player(request), _visit(request, body.time_zone)
    subscribers.change(player, visit, body.switches, body.reminder_hour, body.email)
    return notifications_of(request, player)


@router.post("/push", response=responses(Notifications))
def subscribe(request: HttpRequest, body: PushSubscriptionIn) -> Notifications:
    """Sends notifications to this browser until its session ends."""
    player = players.ensure_player(request)
    if not request.session.session_key:
        request.session[players.GUEST_KEY] = str(player.pk)
        request.session.save()
    subscribers.subscribe(
        player,
        _visit(request, body.time_zone),
        session_key=str(request.session.session_key),
        endpoint=body.endpoint,
        p256dh=body.keys.p256dh,
        auth=body.keys.auth,
        device=devices.device_name(request.headers.get("User-Agent", "")),
    )
    return notifications_of(request, player)


@router.delete("/push", response=responses(Notifications))
def unsubscribe(request: HttpRequest, body: PushEndpoint | None = None) -> Notifications:
    """Ends the caller's subscription with that endpoint or, with none, this browser's."""
    if player := players.current_player(request):
        own = Subscription.objects.filter(subscriber__player=player)
        if body and body.endpoint:
            own.filter(endpoint=body.endpoint).delete()
        else:
            own.filter(session_key=request.session.session_key).delete()
    return notifications_of(request, player)
