"""An account's life: signing up, merging a guest into it, opting out, and deletion."""

from datetime import UTC, datetime
from itertools import chain

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts import devices, player_data
from accounts.models import Notice, Player, User
from accounts.preferences import Preferences
from accounts.session_store import SessionStore
from accounts.signals import member_renamed, standing_changed
from common.jobs import enqueue
from common.models import digest

PURGE_BATCH = 200
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
NEVER_RANKED = _("They count in your statistics and streak, but never on the leaderboards.")


@transaction.atomic
def join(
    user: User, guest: Player | None, preferences: Preferences, browser: str | None = None
) -> None:
    """Save a new user. The guest, if there is one, becomes their player with all it has played."""
    user.save()
    membership = {
        "user": user,
        "preferences": preferences.model_dump(),
        "browser": browser and _mark(browser, user.username),
    }
    was_guest = Player.objects.guests().filter(pk=guest.pk) if guest else Player.objects.none()
    if not was_guest.update(guest_expires_at=None, **membership):
        Player.objects.create(**membership)
    Notice.objects.filter(guest__user=user).update(user=user, guest=None)
    standing_changed.send(User, user=user, at_once=False)
    if guest:
        transaction.on_commit(lambda: member_renamed.send(User, user=user), robust=True)


def joined_from(browser: str | None, username: str) -> User | None:
    return User.objects.filter(player__browser=_mark(browser, username)).first()


def _mark(browser: str | None, username: str) -> str:
    """Marks where a member signed up. The browser's own key must stay free for its next guest."""
    return digest("joined", browser, username)


@transaction.atomic
def show_on_leaderboards(user: User, shown: bool) -> None:
    User.objects.filter(pk=user.pk).update(on_leaderboards=shown)
    standing_changed.send(User, user=user, at_once=not shown)


def merge_offer(guest: Player, member: Player | None) -> list[str]:
    """Describes in sentences what a merge would do. It is empty if there is nothing to add."""
    if not any(handler.has_any(guest) for handler in player_data.handlers()):
        return []
    warnings = [each.merge_warnings(guest, member) for each in player_data.handlers() if member]
    return [str(NEVER_RANKED), *chain.from_iterable(warnings)]


@transaction.atomic
def carry_over(guest: Player, member: Player) -> None:
    """At sign-in, moves the guest's seats and other live play to the member."""
    if pair := _lock_pair(guest, member):
        for handler in player_data.handlers():
            handler.carry_over(*pair)


@transaction.atomic
def merge(guest: Player, member: Player) -> None:
    """Move a guest's rounds to a member and remove the guest. A repeat finds nothing to do."""
    if pair := _lock_pair(guest, member):
        for handler in player_data.handlers():
            handler.merge(*pair)
        _remove(pair[0])


def _lock_pair(guest: Player, member: Player) -> tuple[Player, Player] | None:
    """Returns None if either has been deleted meanwhile, or the guest has signed up."""
    locked = Player.objects.locked().in_bulk([guest.pk, member.pk])
    if len(locked) == 2 and Player.objects.guests().filter(pk=guest.pk).exists():
        return locked[guest.pk], locked[member.pk]
    return None


def obstacles_to_deleting(user: User) -> list[str]:
    return list(filter(None, (each.obstacle_to_erasure(user) for each in player_data.handlers())))


@transaction.atomic
def delete_account(user: User) -> None:
    # The user is locked before their rooms, as in unfriending, to avoid a deadlock.
    if User.objects.locked().filter(pk=user.pk).first():
        # The player's lock stops a new round from being opened while they are erased.
        _erase(player := Player.objects.locked().get_or_create(user=user)[0])
        _remove(player)
        user.delete()


@transaction.atomic
def delete_guest(guest: Player) -> None:
    """Does nothing if they have meanwhile signed up, or been merged."""
    if locked := Player.objects.guests().locked().filter(pk=guest.pk).first():
        _erase(locked)
        _remove(locked)


def purge_idle_guests() -> None:
    while True:
        with transaction.atomic():
            batch = Player.objects.expired().select_for_update(skip_locked=True)[:PURGE_BATCH]
            if not (guests := list(batch)):
                break
            for guest in guests:
                _erase(guest)
            cleared = [guest.pk for guest in guests if not _clear_some(guest)]
            Player.objects.filter(pk__in=cleared).delete()
    SessionStore.clear_expired()
    devices.forget_ended()


def _remove(player: Player) -> None:
    """Deletes a locked player. A long history is left to the purge, with a guest who is nobody."""
    if not _clear_some(player):
        player.delete()
        return
    Player.objects.filter(pk=player.pk).update(
        user=None, browser=None, preferences={}, guest_expires_at=LONG_AGO
    )
    transaction.on_commit(lambda: enqueue("accounts.tasks.purge_idle_guests"))


def _clear_some(player: Player) -> bool:
    return any(handler.clear_some(player) for handler in player_data.handlers())


def _erase(player: Player) -> None:
    for handler in player_data.handlers():
        handler.erase(player)
