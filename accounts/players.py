"""Who is playing in a request, and keeping a guest with their browser."""

from contextlib import suppress

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Exists
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import guest_names, names
from accounts.models import Player, User, guest_expiry
from common import browsers
from common.errors import Conflict, NeedsAccount
from common.rate_limits import address_of
from common.throttles import SharedThrottle

# The session's data outlives the change of key at sign-in, so the guest's id is kept there.
GUEST_KEY = "guest"
RENEWED_KEY = "renewed"
NAMED_IN_KEY = "named_in"
MERGE_DECLINED_KEY = "merge_declined"

# This is counted by address, so it must allow for a whole school behind one.
NEW_GUESTS = SharedThrottle("guests", burst=600, per_second=0.5)


def member(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def require_member(request: HttpRequest) -> User:
    if user := member(request):
        return user
    raise NeedsAccount


def device_guest(request: HttpRequest) -> Player | None:
    """Returns this browser's guest, whether or not a member is signed in."""
    guest = guest_of(request.session)
    return guest or (_guest_by_browser(request) if request.session.is_empty() else None)


def _guest_by_browser(request: HttpRequest) -> Player | None:
    return Player.objects.guests().filter(browser__in=browsers.keys_of(request)).first()


def guest_of(session: SessionBase) -> Player | None:
    if guest_id := session.get(GUEST_KEY):
        with suppress(Player.DoesNotExist):
            return Player.objects.guests().get(pk=guest_id)
    return None


def current_player(request: HttpRequest) -> Player | None:
    if user := member(request):
        return getattr(user, "player", None)
    return device_guest(request)


def ensure_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    if user := member(request):
        return Player.objects.get_or_create(user=user)[0]
    NEW_GUESTS.spend(address_of(request))
    browsers.issue(request)
    # A double tap is two requests with no session, and must not make two guests.
    key = browsers.key_of(request)
    Player.objects.expired().filter(browser=key).update(browser=None)  # It awaits the purge.
    newcomer = {"guest_name": _new_name(request), "guest_expires_at": guest_expiry()}
    guest = Player.objects.get_or_create(browser=key, defaults=newcomer)[0]
    request.session[GUEST_KEY] = str(guest.pk)
    request.session[RENEWED_KEY] = timezone.localdate().isoformat()
    request.session[NAMED_IN_KEY] = get_language()
    return guest


def name_of(request: HttpRequest) -> str:
    """Returns the name that others see or, for a new visitor, the one that they will get."""
    if user := member(request):
        return user.name_in_club
    guest = device_guest(request)
    return guest.name if guest else _new_name(request)


def _new_name(request: HttpRequest) -> str:
    english = names.guest_name(browsers.key_of(request))
    return guest_names.translated(english, str(get_language()))


def translate_guest_name(request: HttpRequest) -> None:
    """The stored name changes, so that everybody in a room calls a guest the same thing."""
    language = str(get_language())
    if request.session.get(NAMED_IN_KEY) == language or member(request):
        return
    if guest := guest_of(request.session):
        name = guest_names.translated(guest.guest_name, language)
        Player.objects.filter(pk=guest.pk).update(guest_name=name)
        request.session[NAMED_IN_KEY] = language


def lock_player(player: Player) -> None:
    """Lock the player until the transaction ends, so they cannot be merged or deleted."""
    if not Player.objects.locked().filter(pk=player.pk).first():
        raise Conflict(_("This player has just been removed. Reload the page."), "viewer_changed")


def keep_guest(request: HttpRequest, guest_id: str) -> None:
    """Puts the guest back in a session that signing out or a new password has emptied."""
    if GUEST_KEY not in request.session and Player.objects.guests().filter(pk=guest_id).exists():
        request.session[GUEST_KEY] = guest_id


def recover_guest(request: HttpRequest) -> None:
    """Finds the guest by the browser cookie, if the response with their session was lost."""
    if guest := _guest_by_browser(request):
        request.session[GUEST_KEY] = str(guest.pk)


def link_guest_to_browser(request: HttpRequest) -> None:
    """Stores the browser's current key on its guest, unless another player has that key."""
    if (guest_id := request.session.get(GUEST_KEY)) and (key := browsers.key_of(request)):
        is_free = ~Exists(Player.objects.filter(browser=key))
        Player.objects.guests().filter(is_free, pk=guest_id).update(browser=key)


def renew_visit(request: HttpRequest) -> None:
    """Give the cookie and its guest their full life again, at most once a day."""
    today = timezone.localdate().isoformat()
    if request.session.get(RENEWED_KEY) == today or request.session.is_empty():
        return
    request.session[RENEWED_KEY] = today
    if guest_id := request.session.get(GUEST_KEY):
        Player.objects.guests().filter(pk=guest_id).update(guest_expires_at=guest_expiry())
        link_guest_to_browser(request)
