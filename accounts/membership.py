"""Becoming a member, adding a guest's rounds to an account, and leaving."""

from django.db import transaction

from accounts.models import Player, User
from accounts.preferences import Preferences
from accounts.signals import player_leaving, players_merging


@transaction.atomic
def join(user: User, guest: Player | None, preferences: Preferences) -> None:
    """Save a new user. The guest, if there is one, becomes their player with all it has played."""
    user.save()
    membership = {"user": user, "guest_expires_at": None, "preferences": preferences.model_dump()}
    if not (guest and Player.objects.guests().filter(pk=guest.pk).update(**membership)):
        Player.objects.create(**membership)


@transaction.atomic
def merge(guest: Player, member: Player) -> None:
    """Move a guest's rounds to a member and remove the guest. A repeat finds nothing to do."""
    locked = Player.objects.locked().in_bulk([guest.pk, member.pk])
    if len(locked) == 2 and locked[guest.pk].user_id is None:
        players_merging.send(Player, guest=guest, member=member)
        locked[guest.pk].delete()


@transaction.atomic
def delete_account(user: User) -> None:
    # Held first, so that no round is opened between finding their rows and deleting them.
    for player in Player.objects.locked().filter(user=user):
        player_leaving.send(Player, player=player)
    user.delete()
