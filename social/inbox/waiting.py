"""What waits for a player: boards over days, matches, challenges and invitations."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, Subquery
from django.utils import timezone
from pydantic import BaseModel, Field

from accounts import notices
from accounts.models import Player
from common import links
from games.boards.models import Guess
from social.challenges import challenges
from social.matches.models import Leg, Match
from social.rooms.models import Invitation, Phase, Room, Seat
from social.shared_boards import styles
from social.shared_boards.models import Teamwork

MOST_BEGUN_CHALLENGES = 20


class WaitingItem(BaseModel):
    kind: str = Field(description="`coop`, `match`, `challenge` or `invitation`.")
    id: UUID = Field(description="For an invitation, its room's.")
    url: str
    your_turn: bool
    names: list[str] = Field(description="Whom it is with, or from.")
    invited: list[str] = Field(default=[], description="To a board where you are alone.")
    room_kind: str | None = Field(default=None, description="For an invitation.")
    ends_at: datetime | None = Field(default=None, description="Of your turn, or of the match.")


class Waiting(BaseModel):
    items: list[WaitingItem] = Field(description="Your turns first, the soonest to end on top.")


def waiting_for(player: Player | None) -> Waiting:
    """It makes the same queries however many things are waiting."""
    if player is None:
        return Waiting(items=[])
    items = [*_invitations(player), *_boards(player), *_matches(player), *_challenges(player)]
    # An invitation goes first, since whoever sent it may be waiting in the room right now.
    items.sort(
        key=lambda item: (
            not item.your_turn,
            item.kind != "invitation",
            item.ends_at.timestamp() if item.ends_at else float("inf"),
        )
    )
    return Waiting(items=items)


def games_with(items: list[WaitingItem], name: str) -> list[WaitingItem]:
    """The boards, matches and challenges that are going on with this friend."""
    games = (item for item in items if item.kind != "invitation")
    return [game for game in games if name in game.names or name in game.invited]


def _invitations(player: Player) -> Iterator[WaitingItem]:
    if player.user_id is None:
        return
    found = Invitation.objects.filter(receiver=player.user_id, declined=False)
    for invitation in found.select_related("room", "sender").order_by("-pk"):
        yield WaitingItem(
            kind="invitation",
            id=invitation.room_id,
            url=invitation.room.get_absolute_url(),
            your_turn=True,
            names=[invitation.sender.username],
            room_kind=invitation.room.kind,
        )


def _boards(player: Player) -> Iterator[WaitingItem]:
    """Leaves out a board that has nobody else at it and nobody invited."""
    own = Room.objects.over_days().seating(player).filter(status=Phase.PLAYING)
    invited = defaultdict(list)
    unanswered = Invitation.objects.filter(room__in=own, declined=False).order_by("pk")
    for room_id, name in unanswered.values_list("room", "receiver__username"):
        invited[room_id].append(name)
    rows = Guess.objects.filter(board=OuterRef("board")).order_by("-turn")
    found: Iterable[Any] = (
        Seat.objects.taken()
        .filter(room__in=own)
        .select_related("room__teamwork", "player__user")
        .annotate(last_author=Subquery(rows.values("player")[:1]))
        .order_by("-room__changed_at", "room", "pk")
    )
    for room, group in groupby(found, lambda seat: seat.room):
        seats = list(group)
        if len(seats) == 1 and room.pk not in invited:
            continue
        teamwork = Teamwork.of(room)
        awaited = styles.awaited(teamwork, seats, seats[0].last_author)
        is_yours = any(seat.player_id == player.pk for seat in awaited)
        if len(seats) == 1:
            is_yours = seats[0].last_author is None
        has_clock = is_yours and not styles.has_run_out(teamwork)
        yield WaitingItem(
            kind=room.kind,
            id=room.pk,
            url=room.get_absolute_url(),
            your_turn=is_yours,
            names=[seat.name for seat in seats if seat.player_id != player.pk],
            invited=invited[room.pk] if len(seats) == 1 else [],
            ends_at=teamwork.turn_ends_at if has_clock else None,
        )


def _matches(player: Player) -> Iterator[WaitingItem]:
    if (user := player.user) is None:
        return
    found = Match.objects.of(user).playing().filter(ends_at__gt=timezone.now()).order_by("pk")
    is_own = Q(by_sender=True, match__sender=user) | Q(by_sender=False, match__receiver=user)
    to_play = Exists(Leg.objects.filter(is_own, match=OuterRef("pk"), score=None))
    matches: Iterable[Any] = found.select_related("sender", "receiver").annotate(to_play=to_play)
    for match in matches:
        yield WaitingItem(
            kind="match",
            id=match.pk,
            url=match.get_absolute_url(),
            your_turn=match.to_play,
            names=[str(match.rival_of(user))],
            ends_at=match.ends_at,
        )


def _challenges(player: Player) -> Iterator[WaitingItem]:
    sent = notices.inbox_of(player).filter(kind=challenges.SENT.name).select_related("sender__user")
    found = {notice.link: notice.sender.name for notice in sent if notice.sender}
    begun = challenges.unfinished_attempts(player).select_related("challenge__maker__user")
    for attempt in begun[:MOST_BEGUN_CHALLENGES]:
        found[attempt.challenge.get_absolute_url()] = attempt.challenge.maker_name
    for url, maker in found.items():
        if challenge_id := links.id_in(url):
            yield WaitingItem(
                kind="challenge", id=challenge_id, url=url, your_turn=True, names=[maker]
            )
