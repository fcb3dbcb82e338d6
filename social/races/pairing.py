"""The queue for a quick race.

Each poll by a waiting player looks for a rival. A poll waits only for its own player's locks and
skips a locked rival, so it cannot deadlock.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import access, players
from accounts.models import Player, User
from common.errors import Conflict
from games.boards.play import MOVES
from games.bots import Bot, nearest_to
from games.engine import rules
from leaderboards import ratings
from social.races import races
from social.races.models import Matchup, Ticket
from social.races.outcomes import forget_last_result
from social.rooms import rooms
from social.rooms.admission import check_may_socialise, new_seat
from social.rooms.kinds import KINDS
from social.rooms.models import Phase, Room

HERE_WITHIN = timedelta(seconds=5)
KEPT_FOR = timedelta(minutes=1)
ALONE_SECONDS = 8
CONSIDERED = 200
# How far apart two ratings may be at first, and how much further for each second of waiting.
FIRST_REACH, REACH_A_SECOND = 150, 60


class Seeker(NamedTuple):
    player: UUID
    rating: float
    waited: float
    """This is in seconds."""


def rivals_for(seeker: Seeker, others: Iterable[Seeker]) -> list[Seeker]:
    """Returns those near enough in rating: the nearest first, then the longest waiting."""

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    near = (
        other
        for other in others
        if other.player != seeker.player
        and gap(other) <= FIRST_REACH + REACH_A_SECOND * max(seeker.waited, other.waited)
    )
    return sorted(near, key=lambda other: (gap(other), -other.waited))


def ask(player: Player, level: rules.Level) -> Ticket:
    """Joins the queue. Asking again returns the same ticket, or the race that it has led to."""
    with _ticket_of(player) as ticket:
        check_may_socialise(player)
        if ticket is None:
            rooms.NEW_ROOMS.spend(player.pk)
            races.leave_finished(player)
            ticket = Ticket(player=player, rating=ratings.value_of(player.user_id))
        if not ticket.room_id and ticket.difficulty != level.name:
            ticket.difficulty, ticket.since = level.name, timezone.now()
        return _pair_if_possible(ticket)


def check(player: Player | None) -> Ticket | None:
    if player is None:
        return None
    with _ticket_of(player) as ticket:
        return _pair_if_possible(ticket) if ticket else None


def cancel(player: Player | None, *, keep_place: bool) -> Ticket | None:
    """Leaves the queue, unless already paired. `keep_place` is for a page that may be reloading."""
    if player is None:
        return None
    with _ticket_of(player) as ticket:
        if ticket is None or ticket.room_id:
            return ticket
        if keep_place:
            Ticket.objects.filter(pk=ticket.pk).update(seen_at=timezone.now() - HERE_WITHIN)
        else:
            ticket.delete()
    return None


def bot_on_offer(ticket: Ticket) -> Bot | None:
    return (
        nearest_to(ticket.rating) if not ticket.room_id and ticket.waited >= ALONE_SECONDS else None
    )


def take_bot(player: Player) -> Ticket:
    with _ticket_of(player) as ticket:
        if ticket and ticket.room_id:
            return ticket
        if not (ticket and (bot := bot_on_offer(ticket))):
            raise Conflict(_("No bot is on offer yet. Wait a moment."), "no_offer")
        _start([ticket], bot=bot.level)
    return ticket


def others_waiting(ticket: Ticket) -> int:
    return _open_to(ticket).count()


def purge() -> None:
    Ticket.objects.filter(seen_at__lt=timezone.now() - races.LONGEST_RACE - KEPT_FOR).delete()


@contextmanager
def _ticket_of(player: Player) -> Iterator[Ticket | None]:
    """Locks the user too, as blocking does, so that a block and a pairing cannot cross."""
    MOVES.spend(player.pk)
    with transaction.atomic():
        if player.user_id:
            list(User.objects.locked().filter(pk=player.user_id))
        players.lock_player(player)
        ticket = Ticket.objects.filter(player=player).select_related("player").first()
        if ticket and not _stands(ticket):
            ticket.delete()
            ticket = None
        yield ticket


def _stands(ticket: Ticket) -> bool:
    if ticket.room_id is None:
        return ticket.seen_at > timezone.now() - KEPT_FOR
    racing = Room.objects.seating(ticket.player).filter(pk=ticket.room_id, status=Phase.PLAYING)
    return racing.filter(seats__player=ticket.player, seats__board__finished_at=None).exists()


def _pair_if_possible(ticket: Ticket) -> Ticket:
    if ticket.room_id:
        return ticket
    ticket.seen_at = timezone.now()
    ticket.save()
    waiting = map(_seeker, _open_to(ticket).order_by("since")[:CONSIDERED])
    for seeker in rivals_for(_seeker(ticket), waiting):
        # The rival is read again once locked, since they may have left or been paired meanwhile.
        if _try_lock(seeker.player) and (
            rival := _open_to(ticket).filter(player=seeker.player).first()
        ):
            _start([rival, ticket])
            break
    return ticket


def _seeker(ticket: Ticket) -> Seeker:
    return Seeker(ticket.player_id, ticket.rating, ticket.waited)


def _open_to(ticket: Ticket) -> QuerySet[Ticket]:
    here = Ticket.objects.filter(
        difficulty=ticket.difficulty, room=None, seen_at__gt=timezone.now() - HERE_WITHIN
    )
    return here.exclude(Q(pk=ticket.pk) | Q(player__user__in=access.blocked_with(ticket.player_id)))


def _try_lock(player_id: UUID) -> bool:
    member = User.objects.filter(player=player_id)
    if member.exists() and not member.select_for_update(no_key=True, skip_locked=True, of=["self"]):
        return False
    return bool(
        Player.objects.filter(pk=player_id).select_for_update(no_key=True, skip_locked=True)
    )


def _start(tickets: list[Ticket], bot: int | None = None) -> None:
    first, *others = tickets
    room = rooms.open_room(first.player, KINDS["race"], rules.DIFFICULTIES[first.difficulty]).room
    for other in others:
        new_seat(room, other.player)
    room.seats.update(awaited=True)
    members = [ticket.player.user_id for ticket in tickets]
    met_too_often = all(members) and not bot and not ratings.may_be_rated(*members)
    Matchup.objects.create(
        room=room,
        with_stranger=True,
        is_paired=True,
        is_rated=all(members) and not met_too_often,
        met_too_often=met_too_often,
        bot=bot,
    )
    races.begin(room)
    rooms.save_and_broadcast(room)
    for ticket in tickets:
        forget_last_result(ticket.player)
        ticket.room = room
        ticket.save()
