"""Who is behind a socket, which outlives the request that opened it."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.players import guest_of
from accounts.session_store import SessionStore


@dataclass(frozen=True)
class Visit:
    session_key: str
    player_id: UUID | None
    user_id: int | None = None
    password_hash: str = ""


def visit_of(session_key: str) -> Visit | None:
    """Django's own check would empty a stale session, and lose its guest."""
    session = SessionStore(session_key)
    if auth.SESSION_KEY not in session:
        guest = guest_of(session)
        return Visit(session_key, guest.pk) if guest else None
    user = (
        User.objects.admitted()
        .select_related("player")
        .filter(pk=session[auth.SESSION_KEY])
        .first()
    )
    proof = session.get(auth.HASH_SESSION_KEY, "")
    if not (user and constant_time_compare(proof, user.get_session_auth_hash())):
        return None
    player = getattr(user, "player", None)
    return Visit(session_key, player.pk if player else None, user.pk, user.password)


def still_good(visits: Collection[Visit]) -> set[Visit]:
    """Those not ended by signing out or in, a new password or a suspension. Two queries at most."""
    unexpired = Session.objects.filter(expire_date__gt=timezone.now())
    keys = set(
        unexpired.filter(pk__in={v.session_key for v in visits}).values_list("pk", flat=True)
    )
    users = User.objects.admitted().filter(pk__in={v.user_id for v in visits if v.user_id})
    hashes: dict[int | None, str] = {None: "", **dict(users.values_list("pk", "password"))}
    return {v for v in visits if v.session_key in keys and hashes.get(v.user_id) == v.password_hash}
