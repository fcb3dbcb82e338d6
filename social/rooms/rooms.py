"""What players do to a room of any kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Count, F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access, notices, players
from accounts.models import Club, Player
from accounts.models.notices import Category
from common.errors import Conflict, NotAllowed, NotFound
from common.idempotency import REPEAT_WITHIN
from common.rate_limits import RateLimit
from common.throttles import SharedThrottle
from games.boards import play
from games.boards.models import Board, Status
from games.boards.policies import POLICIES, BoardPolicy
from games.engine import rules
from social.live.broadcasts import broadcast, room_group
from social.rooms import presence
from social.rooms.admission import check_admission, check_may_socialise, new_seat, unknown_room
from social.rooms.kinds import RoomKind, kind_of
from social.rooms.models import Invitation, Phase, Room, Seat, short_code
from social.rooms.schemas import Options

NEW_ROOMS = RateLimit(
    "rooms", 60, timedelta(hours=1), _("That is a lot of rooms. Try again later.")
)
FROM_ONE_ADDRESS = SharedThrottle("rooms", burst=600, per_second=0.5)
# Every join is broadcast to the whole room, so a player may not go in and out endlessly.
ENTRIES = SharedThrottle("entries", burst=20, per_second=0.1)


def find_seat(room_id: UUID, player: Player | None) -> Seat:
    seats = Seat.objects.taken().filter(room=room_id).select_related("room")
    if player and (seat := seats.filter(player=player).first()):
        return seat
    raise unknown_room()


@contextmanager
def changing(room_id: UUID) -> Iterator[Room]:
    """Locks the room and runs its referee. Afterwards, saves it and broadcasts the change."""
    with transaction.atomic():
        if not (room := Room.objects.locked().filter(pk=room_id).first()):
            raise unknown_room()
        kind_of(room).referee(room, timezone.now())
        yield room
        save_and_broadcast(room)


def settle(room_id: UUID) -> None:
    with changing(room_id):
        pass  # `changing` does the work, by running the referee.


@transaction.atomic
def create(
    player: Player,
    kind: RoomKind,
    level: rules.Level,
    options: Options | None = None,
    club: Club | None = None,
) -> Seat:
    players.lock_player(player)
    check_may_socialise(player)
    if seat := kind.make_way(player, level, options or kind.options()):
        _set_up_again(seat.room_id, options)
        return seat
    NEW_ROOMS.spend(player.pk)
    seat = open_room(player, kind, level, club)
    room = seat.room
    kind.set_up(room, options or kind.options())
    save_and_broadcast(room)
    return seat


def in_use_by(host: Player, kind: RoomKind) -> Room | None:
    """The room with guesses or visitors that opening another of this kind would close."""
    hosted = Room.objects.live().filter(kind=kind.name, seats__host=True, seats__player=host)
    if not (kind.belongs_to_host and (room := hosted.first())):
        return None
    is_begun = room.boards.playing().filter(guesses__isnull=False).exists()
    return room if is_begun or room.seats.taken().count() > 1 else None


def open_room(host: Player, kind: RoomKind, level: rules.Level, club: Club | None = None) -> Seat:
    """Creates the room and its host's seat. It checks nothing and broadcasts nothing."""
    while Room.objects.filter(code=(code := short_code())).exists():
        continue
    club = club or _class_of(host)
    room = Room.objects.create(kind=kind.name, difficulty=level.name, code=code, club=club)
    return room.seats.create(player=host, host=True)


def _class_of(player: Player) -> Club | None:
    """Every room that a pupil opens is their class's, which keeps outsiders out of it."""
    return access.class_of(player.user) if player.user and player.user.is_pupil else None


@transaction.atomic
def create_once(
    player: Player, kind: RoomKind, level: rules.Level, options: Options | None = None
) -> Room:
    """A repeated request finds the room that the first one made, if nobody has used it yet."""
    players.lock_player(player)
    check_may_socialise(player)
    recent = Room.objects.filter(
        kind.just_made(options or kind.options()),
        pk__in=player.seats.taken().values("room"),
        kind=kind.name,
        difficulty=level.name,
        changed_at__gt=timezone.now() - REPEAT_WITHIN,
        invitations=None,
        club=_class_of(player),
    )
    unused = recent.alias(entered=Count("seats")).filter(entered=1)
    if room := unused.first():
        _set_up_again(room.pk, options)
        return room
    return create(player, kind, level, options).room


def _set_up_again(room_id: UUID, options: Options | None) -> None:
    if options and options.model_fields_set:
        with changing(room_id) as room:
            kind_of(room).set_up(room, options)


@transaction.atomic
def join(room_id: UUID, player: Player) -> Seat:
    players.lock_player(player)
    own = Seat.objects.filter(room=room_id, player=player)
    if seat := own.taken().exclude(room__status=Phase.CLOSED).first():
        return seat
    with changing(room_id) as room:
        check_admission(room, player)
        ENTRIES.spend(player.pk)
        is_back = own.update(state=Seat.State.SEATED, active_at=timezone.now())
        seat = own.get() if is_back else new_seat(room, player)
        kind_of(room).seated(room, seat)
        withdraw(room.invitations.filter(receiver__player=player))
    return seat


def start(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = find_host(room_id, player)
        check_may_socialise(seat.player)
        if room.status != Phase.LOBBY:
            raise Conflict(_("This room has already started."), "room_started")
        kind_of(room).begin(room)
        withdraw(room.invitations.all())
    return seat


def rematch(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = find_seat(room_id, player)
        # Over days the host may be away for long, so anybody can deal the next code.
        if kind_of(room).only_host_may_rematch and not (seat.host or room.is_over_days):
            raise not_host()
        check_may_socialise(seat.player)
        if room.status != Phase.FINISHED:
            raise Conflict(_("This round is not over."), "not_finished")
        kind_of(room).rematch(room, seat)
    return seat


def withdraw_rematch(room_id: UUID, player: Player | None) -> Seat:
    seat = find_seat(room_id, player)
    kind_of(seat.room).withdraw_rematch(seat)
    return seat


def leave(room_id: UUID, player: Player | None) -> Seat:
    with changing(room_id) as room:
        seat = find_seat(room_id, player)
        unseat(room, seat, Seat.State.LEFT)
    return seat


def remove_visitor(room_id: UUID, player: Player | None, seat_id: int) -> Seat:
    with changing(room_id) as room:
        host = find_host(room_id, player)
        kind = kind_of(room)
        if not (visitor := kind.removable(room).filter(pk=seat_id, host=False).first()):
            raise NotFound(_("That player has already gone."))
        unseat(room, visitor, Seat.State.REMOVED if kind.removal_keeps_out else Seat.State.LEFT)
    return host


def unseat(room: Room, seat: Seat, state: str) -> None:
    """Vacates a seat, inside `changing`, and closes the room or finds a new host if need be.

    Leaving loses the player's board. A removal can be undone, so it leaves the board as it is.
    """
    now = timezone.now()
    room.seats.filter(pk=seat.pk).update(state=state, host=False, seen_at=None, active_at=now)
    if state == Seat.State.LEFT:
        for board in room.boards.playing().filter(player=seat.player_id):
            play.finish(board, Status.LOST, now)
    kind_of(room).unseated(room, seat)
    kind_of(room).referee(room, now)
    withdraw(room.invitations.filter(sender__player=seat.player_id))
    heirs = room.seats.taken()
    if room.is_over_days:  # It outlasts its host, if another member is there to run it.
        heirs = heirs.exclude(player__user=None)
    if seat.host and room.club_id and not (seat.player.user and seat.player.user.is_pupil):
        # A host sees the hidden standings, so a teacher's room never passes to a pupil.
        heirs = heirs.exclude(player__user__pupil_name__gt="")
    heir = heirs.order_by("-host", F("seen_at").desc(nulls_last=True), "pk").first()
    if heir is None or (seat.host and kind_of(room).belongs_to_host and not room.is_over_days):
        close(room)
    elif not heir.host:
        make_host(room, heir)


def make_host(room: Room, heir: Seat) -> None:
    """Call this inside `changing`."""
    room.seats.filter(host=True).update(host=False)
    room.seats.filter(pk=heir.pk).update(host=True)
    kind_of(room).host_changed(room, heir)


def close(room: Room) -> None:
    """Call this inside `changing`."""
    for board in room.boards.playing():
        play.finish(board, Status.LOST, timezone.now())
    room.status, room.deadline, room.due_at = Phase.CLOSED, None, None
    kind_of(room).closed(room, timezone.now())
    withdraw(room.invitations.all())


def last_board(room: Room, player: Player | None) -> Board | None:
    """The finished round that a closed room leaves behind, for someone who took part in it."""
    seat = room.seats.filter(player=player).first() if player else None
    if not (player and seat and seat.board and seat.board.shows_secret):
        return None
    return seat.board if POLICIES[seat.board.mode].admits(seat.board, player) else None


def withdraw(invitations: QuerySet[Invitation]) -> None:
    if invitations.exists():
        clear_from_inboxes(invitations)
        invitations.delete()


def clear_from_inboxes(invitations: QuerySet[Invitation]) -> None:
    for invitation in invitations.select_related("room"):
        lines = notices.about(invitation.room.get_absolute_url())
        lines.filter(user=invitation.receiver_id, category=Category.INVITATION).delete()
        notices.tell_of_change({invitation.receiver_id})


def find_host(room_id: UUID, player: Player | None) -> Seat:
    seat = find_seat(room_id, player)
    if not seat.host:
        raise not_host()
    presence.note_activity(Seat.objects.filter(pk=seat.pk))
    return seat


def not_host() -> NotAllowed:
    return NotAllowed(_("Only the host can do that."), "not_host")


def save_and_broadcast(room: Room) -> None:
    """Every change to a locked room, its seats or its boards must end with this."""
    room.version += 1
    room.changed_at = timezone.now()
    room.save()
    broadcast(room_group(room.pk))


class RoomPolicy(BoardPolicy):
    """The base for a board that is played in a room."""

    def lock_first(self, board: Board) -> None:
        list(Room.objects.filter(boards=board).locked())

    def changed(self, board: Board, now: datetime) -> None:
        room = board.rooms.get()
        kind_of(room).board_changed(room, board, now)
        save_and_broadcast(room)


class TimedRoomPolicy(RoomPolicy):
    """For a board that is lost at its room's deadline. Giving up is checked like a guess."""

    def deadline(self, board: Board) -> datetime | None:
        return board.rooms.values_list("deadline", flat=True).first()

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        self.check_guess(board, now)
