"""Finds who is behind a WebSocket, and checks later that they are still signed in."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import Player, User
from accounts.players import GUEST_KEY
from accounts.session_store import SessionStore, is_a_key
from common.database.lookups import KeyAmong


@dataclass(frozen=True)
class SocketSession:
    session_key: str
    player_id: UUID | None
    user_id: int | None = None
    password_hash: str = ""


def socket_sessions(session_keys: Collection[str]) -> dict[str, SocketSession]:
    """Looks up many sessions at once, without changing any. Invalid ones are left out."""
    found = _unexpired(filter(is_a_key, session_keys)).values_list("pk", "session_data")
    sessions = {key: SessionStore().decode(data) for key, data in found}
    members = {key: data for key, data in sessions.items() if auth.SESSION_KEY in data}
    guests = {
        key: UUID(data[GUEST_KEY])
        for key, data in sessions.items()
        if key not in members and data.get(GUEST_KEY)
    }
    known = set(Player.objects.guests().filter(pk__in=guests.values()).values_list("pk", flat=True))
    return {key: SocketSession(key, pk) for key, pk in guests.items() if pk in known} | _of_members(
        members
    )


def _of_members(sessions: dict[str, dict[str, Any]]) -> dict[str, SocketSession]:
    user_ids = {key: int(data[auth.SESSION_KEY]) for key, data in sessions.items()}
    users = User.objects.admitted().select_related("player").in_bulk(user_ids.values())
    found = {}
    for key, pk in user_ids.items():
        proof = sessions[key].get(auth.HASH_SESSION_KEY, "")
        if (user := users.get(pk)) and constant_time_compare(proof, user.get_session_auth_hash()):
            player = getattr(user, "player", None)
            found[key] = SocketSession(key, player.pk if player else None, user.pk, user.password)
    return found


def _unexpired(keys: Iterable[str]) -> QuerySet[Session]:
    return Session.objects.filter(KeyAmong(keys), expire_date__gt=timezone.now())


def still_valid(found: Collection[SocketSession]) -> set[SocketSession]:
    """Leaves out those ended by signing out or in, a new password or a suspension."""
    keys = set(_unexpired(each.session_key for each in found).values_list("pk", flat=True))
    users = User.objects.admitted().filter(pk__in={each.user_id for each in found if each.user_id})
    hashes: dict[int | None, str] = {None: "", **dict(users.values_list("pk", "password"))}
    return {
        each
        for each in found
        if each.session_key in keys and hashes.get(each.user_id) == each.password_hash
    }
