"""Becoming a member, adding a guest's rounds to an account, and leaving."""

from django.db import transaction

from accounts.models import Player, User
from accounts.preferences import Preferences
from accounts.signals import players_merging, social_access_ended, standing_changed


@transaction.atomic
def join(user: User, guest: Player | None, preferences: Preferences) -> None:
    """Save a new user. The guest, if there is one, becomes their player with all it has played."""
    user.save()
    membership = {"user": user, "guest_expires_at": None, "preferences": preferences.model_dump()}
    if not (guest and Player.objects.guests().filter(pk=guest.pk).update(**membership)):
        Player.objects.create(**membership)
    standing_changed.send(User, user=user, at_once=False)


@transaction.atomic
def show_on_leaderboards(user: User, shown: bool) -> None:
    User.objects.filter(pk=user.pk).update(on_leaderboards=shown)
    standing_changed.send(User, user=user, at_once=not shown)


def dismiss_notices(user: User, up_to: int) -> None:
    user.notices.filter(pk__lte=up_to).delete()


@transaction.atomic
def merge(guest: Player, member: Player) -> None:
    """Move a guest's rounds to a member and remove the guest. A repeat finds nothing to do."""
    locked = Player.objects.locked().in_bulk([guest.pk, member.pk])
    if len(locked) == 2 and locked[guest.pk].user_id is None:
        players_merging.send(Player, guest=guest, member=member)
        locked[guest.pk].delete()


@transaction.atomic
def delete_account(user: User) -> None:
    # The user before their rooms, as in unfriending, or the two would deadlock.
    User.objects.locked().filter(pk=user.pk).first()
    # The player is held so that no round is opened between finding their rows and deleting them.
    for player in Player.objects.locked().filter(user=user):
        social_access_ended.send(Player, player=player)
    show_on_leaderboards(user, False)
    user.delete()
