"""What the players of a shared board do together."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from common.errors import Conflict, Malformed
from common.rate_limits import RateLimit
from games.boards import play
from games.boards.models import Board
from social.rooms import presence, rooms
from social.rooms.models import Pace, Phase, Room, RoomQuerySet, Seat
from social.shared_boards import over_days, styles
from social.shared_boards.models import Style, Teamwork
from social.shared_boards.schemas import MarksIn, SharedBoardChangesIn
from social.signals import gesture_made

KIND = "coop"
PHRASES = RateLimit("phrases", 10, timedelta(minutes=1), _("Wait a moment before you say more."))


def hosted_by(users: list[User]) -> RoomQuerySet:
    return Room.objects.live().filter(kind=KIND, seats__host=True, seats__player__user__in=users)


def change(room_id: UUID, player: Player | None, changes: SharedBoardChangesIn) -> Seat:
    with rooms.changing(room_id) as room:
        host = rooms.find_host(room_id, player)
        _check_kind(room)
        if changes.pace and not room.is_over_days:
            over_days.check_room_for_all(room)
        set_rules(room, **changes.model_dump(exclude_none=True))
    return host


def set_rules(
    room: Room, style: str | None = None, open_to_all: bool | None = None, pace: str | None = None
) -> None:
    """Call this inside `changing`. Turning `open_to_all` off removes nobody."""
    teamwork = Teamwork.of(room)
    if pace == Pace.DAYS:
        room.pace = pace
    if style and style != teamwork.style:
        teamwork.style, teamwork.step = style, ""
        teamwork.give_turn(None)
        teamwork.drop_proposal()
    if open_to_all is not None:
        teamwork.open_to_all = open_to_all
    teamwork.save()
    referee(room)


def propose(room_id: UUID, player: Player | None, turn: int, code: str) -> Seat:
    """A different row replaces the current proposal, and loses its backers."""
    with _playing(room_id, player, Style.AGREED) as (seat, board, teamwork):
        play.check_code(code, board.variant)
        _check_turn(board, turn)
        if code != teamwork.proposal:
            teamwork.proposal, teamwork.backers = code, []
        _add_backer(teamwork, seat)
    return seat


def back(room_id: UUID, player: Player | None, turn: int, code: str) -> Seat:
    """The request names the row, so that nobody backs one that they have not seen."""
    with _playing(room_id, player, Style.AGREED) as (seat, board, teamwork):
        _check_turn(board, turn)
        if not teamwork.proposal or code != teamwork.proposal:
            raise Conflict(_("That row is no longer the one proposed."), "proposal_changed")
        _add_backer(teamwork, seat)
    return seat


def withdraw_backing(room_id: UUID, player: Player | None) -> Seat:
    with _playing(room_id, player, Style.AGREED) as (seat, _board, teamwork):
        teamwork.backers = [pk for pk in teamwork.backers if pk != seat.pk]
        if not teamwork.backers:
            teamwork.drop_proposal()
    return seat


def pass_turn(room_id: UUID, player: Player | None, holder: int) -> Seat:
    """The host may pass anyone's turn. The request names the seat, so two taps pass it once."""
    with _playing(room_id, player, Style.TURNS) as (seat, _board, teamwork):
        if not (seat.host or seat.pk == holder):
            raise rooms.not_host()
        if teamwork.turn_id == holder:
            teamwork.note("passed" if seat.pk == holder else "missed", holder)
            teamwork.give_turn(styles.next_after(holder, teamwork, list(teamwork.room.seats.all())))
    return seat


def say(room_id: UUID, player: Player | None, phrase: str) -> Seat:
    """Leaves a phrase for whoever comes next. On a live board, phrases go by the socket."""
    with rooms.changing(room_id) as room:
        seat, teamwork = rooms.find_seat(room_id, player), Teamwork.of(room)
        if not room.is_over_days or room.status == Phase.CLOSED:
            raise Conflict(_("Only a board that is played over days keeps phrases."), "wrong_pace")
        PHRASES.spend(seat.player_id)
        teamwork.note("said", seat.pk, phrase)
        teamwork.save()
        gesture_made.send(Seat, seat_id=seat.pk, kind="phrase", what=phrase)
    return seat


def mark(room_id: UUID, player: Player | None, changes: MarksIn) -> Seat:
    """Merges the marks cell by cell, so that two players can mark at the same time."""
    with _playing(room_id, player) as (seat, board, teamwork):
        if board.pk != changes.board:
            raise Conflict(_("This round is over."), "board_finished")
        shape = board.variant
        cells = {f"{place + 1}:{colour}" for place in range(shape.pegs) for colour in shape.digits}
        if not changes.marks.keys() <= cells:
            raise Malformed(_("The notepad has no such place or colour."))
        teamwork.marks = {
            cell: each for cell, each in (teamwork.marks | changes.marks).items() if each
        }
        teamwork.note("marked", seat.pk)
    return seat


def referee(room: Room) -> None:
    """Skips an absent player's turn, and plays a row that is agreed. The room must be locked."""
    teamwork = Teamwork.of(room)
    if room.status == Phase.PLAYING and teamwork.proposal:
        _play_if_agreed(room, teamwork)
    if room.is_over_days:
        over_days.keep_up(room)
    elif room.status == Phase.PLAYING and teamwork.style == Style.TURNS:
        teamwork.turn_id = styles.whose_turn(teamwork, list(room.seats.all()))
        teamwork.save()


def _play_if_agreed(room: Room, teamwork: Teamwork) -> None:
    seats = list(room.seats.select_related("player"))
    if styles.is_agreed(teamwork, seats):
        author, board = styles.backing(teamwork, seats)[0], room.boards.playing().get()
        room.save()  # The guess reads the room again, and its pace may just have changed.
        play.submit_guess(board.pk, author.player, len(board.rows) + 1, teamwork.proposal)
        room.refresh_from_db()  # The guess has changed it.


class Playing(NamedTuple):
    seat: Seat
    board: Board
    teamwork: Teamwork


@contextmanager
def _playing(room_id: UUID, player: Player | None, style: str | None = None) -> Iterator[Playing]:
    if player:
        play.MOVES.spend(player.pk)
    with rooms.changing(room_id) as room:
        seat, teamwork = rooms.find_seat(room_id, player), Teamwork.of(room)
        _check_kind(room)
        if room.status != Phase.PLAYING or seat.board is None:
            raise Conflict(_("This round is over."), "board_finished")
        if style and style != teamwork.style:
            raise Conflict(_("The host has changed how rows are checked."), "wrong_style")
        presence.note_activity(room.seats.filter(pk=seat.pk))
        yield Playing(seat, seat.board, teamwork)
        teamwork.save()
        referee(room)


def _add_backer(teamwork: Teamwork, seat: Seat) -> None:
    if seat.pk not in teamwork.backers:
        teamwork.note("backed" if teamwork.backers else "proposed", seat.pk)
        teamwork.backers.append(seat.pk)


def _check_turn(board: Board, turn: int) -> None:
    if turn != len(board.rows) + 1:
        raise Conflict(_("Another guess got there first."), "wrong_turn")


def _check_kind(room: Room) -> None:
    if room.kind != KIND:
        raise Conflict(_("This room is not a shared board."), "wrong_kind")
