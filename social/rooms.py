"""What players do to a room of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils import timezone

from accounts import players
from accounts.models import Player
from common.limits import Limit
from common.refusals import Conflict, NeedsAccount, NotAllowed, NotFound
from common.throttles import Throttle
from games import play, rules
from games.models import Board, Status
from games.policies import POLICIES
from social import races, shared_boards
from social.admission import check_admission, check_may_socialise, unknown_room
from social.models import Invitation, Kind, Phase, Room, Seat, short_code
from social.publishing import member_group, publish, save_and_publish

NEW_ROOMS = Limit("rooms", 60, timedelta(hours=1), "That is a lot of rooms. Try again later.")
FROM_ONE_ADDRESS = Throttle(burst=600, per_second=0.5)
REPEAT_WITHIN = timedelta(minutes=2)


def find_seat(room_id: UUID, player: Player | None) -> Seat:
    seats = Seat.objects.taken().filter(room=room_id).select_related("room")
    if player and (seat := seats.filter(player=player).first()):
        return seat
    raise unknown_room()


@contextmanager
def changing(room_id: UUID) -> Iterator[Room]:
    """The locked room, brought up to date. It is saved and published afterwards."""
    with transaction.atomic():
        if not (room := Room.objects.locked().filter(pk=room_id).first()):
            raise unknown_room()
        races.referee(room, timezone.now())
        yield room
        save_and_publish(room)


def settle_if_overdue(room: Room) -> bool:
    """Whether it was."""
    if not (room.deadline and room.deadline <= timezone.now()):
        return False
    with changing(room.pk):
        return True


@transaction.atomic
def create(player: Player, kind: str, level: rules.Difficulty) -> Seat:
    """A member hosts one shared board at a time: the one they have, if its difficulty suits."""
    players.hold(player)
    check_may_socialise(player)
    if kind == Kind.COOP:
        if player.user is None:
            raise NeedsAccount("You need an account to host a shared board.")
        for seat in player.seats.taken().filter(host=True, room__kind=kind).select_related("room"):
            if seat.room.status != Phase.CLOSED and seat.room.level == level:
                return seat
            leave(seat.room_id, player)
    NEW_ROOMS.spend(player.pk)
    while Room.objects.filter(code=(code := short_code())).exists():
        continue
    room = Room.objects.create(kind=kind, difficulty=level.name, code=code)
    seat = room.seats.create(player=player, host=True)
    if kind == Kind.COOP:
        shared_boards.begin(room)
    save_and_publish(room)
    return seat


@transaction.atomic
def create_race_once(player: Player, level: rules.Difficulty) -> Room:
    """A repeated request finds the race that the first one made, if nobody has used it yet."""
    players.hold(player)
    check_may_socialise(player)
    recent = Room.objects.filter(
        pk__in=player.seats.taken().values("room"),
        status=Phase.LOBBY,
        difficulty=level.name,
        changed_at__gt=timezone.now() - REPEAT_WITHIN,
        invitations=None,
    )
    unused = recent.alias(entered=Count("seats")).filter(entered=1)
    return unused.first() or create(player, Kind.RACE, level).room


def board_in_the_way(player: Player, level: rules.Difficulty) -> Room | None:
    """The shared board that opening one of this difficulty would close, if that costs anything."""
    hosted = player.seats.taken().filter(host=True, room__kind=Kind.COOP)
    other = hosted.exclude(room__status=Phase.CLOSED).exclude(room__difficulty=level.name).first()
    if other is None:
        return None
    is_begun = other.room.boards.playing().filter(guesses__isnull=False).exists()
    return other.room if is_begun or other.room.seats.taken().count() > 1 else None


@transaction.atomic
def join(room_id: UUID, player: Player) -> Seat:
    players.hold(player)
    with changing(room_id) as room:
        seat = room.seats.taken().filter(player=player).first()
        if seat is None or room.status == Phase.CLOSED:
            check_admission(room, player)
            host = room.seats.get(host=True)
            place = {"state": Seat.State.SEATED, "board": host.board, "outcome": host.outcome}
            seat, _ = room.seats.update_or_create(player=player, defaults=place)
            withdraw(room.invitations.filter(receiver__player=player))
    return seat


def start(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = _host(room_id, player)
        check_may_socialise(seat.player)
        if room.status != Phase.LOBBY:
            raise Conflict("This room has already started.", "room_started")
        races.begin(room)
        withdraw(room.invitations.all())
    return seat


def rematch(room_id: UUID, player: Player | None) -> Seat:
    """A racer's vote for another race, or the host's next code on a shared board."""
    with changing(room_id) as room:
        seat = find_seat(room_id, player) if room.kind == Kind.RACE else _host(room_id, player)
        check_may_socialise(seat.player)
        if room.status != Phase.FINISHED:
            raise Conflict("This round is not over.", "not_finished")
        if room.kind == Kind.RACE:
            races.ask_for_rematch(room, seat)
        else:
            shared_boards.begin(room)
    return seat


def withdraw_rematch(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = find_seat(room_id, player)
        room.seats.filter(pk=seat.pk).update(wants_rematch=False)
    return seat


def leave(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = find_seat(room_id, player)
        unseat(room, seat, Seat.State.LEFT)
    return seat


def remove_visitor(room_id: UUID, player: Player | None, seat_id: int) -> Seat:
    """A visitor then needs an invitation. A rival, who may be a guest, needs only the link."""
    with changing(room_id) as room:
        host = _host(room_id, player)
        if room.kind == Kind.RACE and room.status != Phase.LOBBY:
            raise Conflict("A rival can be removed only before the race starts.")
        if not (visitor := room.seats.taken().filter(pk=seat_id, host=False).first()):
            raise NotFound("That player has already gone.")
        unseat(room, visitor, Seat.State.REMOVED if room.kind == Kind.COOP else Seat.State.LEFT)
    return host


def unseat(room: Room, seat: Seat, state: str) -> None:
    """Within `changing`. A racer's board fails; a shared board closes with its host."""
    now = timezone.now()
    room.seats.filter(pk=seat.pk).update(state=state, host=False, wants_rematch=False, seen_at=None)
    for board in room.boards.playing().filter(player=seat.player_id):
        play.finish(board, Status.LOST, now)
    races.referee(room, now)
    withdraw(room.invitations.filter(sender__player=seat.player_id))
    heir = room.seats.taken().first()
    if heir is None or (seat.host and room.kind == Kind.COOP):
        close(room)
    elif seat.host:
        room.seats.filter(pk=heir.pk).update(host=True)


def close(room: Room) -> None:
    """Within `changing`."""
    for board in room.boards.playing():
        play.finish(board, Status.LOST, timezone.now())
    room.status, room.deadline = Phase.CLOSED, None
    withdraw(room.invitations.all())


def last_board(room: Room, player: Player | None) -> Board | None:
    """The finished round that a closed room leaves behind, for someone who took part in it."""
    seat = room.seats.filter(player=player).first() if player else None
    if not (player and seat and seat.board and seat.board.is_over):
        return None
    return seat.board if POLICIES[seat.board.mode].admits(seat.board, player) else None


def withdraw(invitations: QuerySet[Invitation]) -> None:
    for receiver_id in invitations.values_list("receiver", flat=True):
        publish(member_group(receiver_id))
    invitations.delete()


def _host(room_id: UUID, player: Player | None) -> Seat:
    seat = find_seat(room_id, player)
    if not seat.host:
        raise NotAllowed("Only the host can do that.", "not_host")
    return seat
