"""What the players of a shared board do together."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import UUID

from django.utils.translation import gettext as _

from accounts.models import Player, User
from common.errors import Conflict, Malformed
from games.boards import play
from games.boards.models import Board
from social.rooms import presence, rooms
from social.rooms.models import Phase, Room, RoomQuerySet, Seat
from social.shared_boards import styles
from social.shared_boards.models import Style, Teamwork
from social.shared_boards.schemas import MarksIn, SharedBoardChangesIn

KIND = "coop"


def hosted_by(users: list[User]) -> RoomQuerySet:
    return Room.objects.open().filter(kind=KIND, seats__host=True, seats__player__user__in=users)


def change(room_id: UUID, player: Player | None, changes: SharedBoardChangesIn) -> Seat:
    with rooms.changing(room_id) as room:
        host = rooms.find_host(room_id, player)
        _check_kind(room)
        set_rules(room, **changes.model_dump(exclude_none=True))
    return host


def set_rules(room: Room, style: str | None = None, open_to_all: bool | None = None) -> None:
    """Call this inside `changing`. Turning `open_to_all` off removes nobody."""
    teamwork = Teamwork.of(room)
    if style and style != teamwork.style:
        teamwork.style, teamwork.turn = style, None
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
            teamwork.turn_id = styles.next_after(holder, list(teamwork.room.seats.all()))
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
    return seat


def referee(room: Room) -> None:
    """Skips an absent player's turn, and plays a row that is agreed. The room must be locked."""
    teamwork = Teamwork.of(room)
    if room.status != Phase.PLAYING or teamwork.style == Style.ANYONE:
        return
    seats = list(room.seats.select_related("player"))
    if teamwork.style == Style.TURNS:
        teamwork.turn_id = styles.whose_turn(teamwork, seats)
        teamwork.save()
    elif styles.is_agreed(teamwork, seats):
        author, board = styles.backing(teamwork, seats)[0], room.boards.playing().get()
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
    teamwork.backers = list(dict.fromkeys([*teamwork.backers, seat.pk]))


def _check_turn(board: Board, turn: int) -> None:
    if turn != len(board.rows) + 1:
        raise Conflict(_("Another guess got there first."), "wrong_turn")


def _check_kind(room: Room) -> None:
    if room.kind != KIND:
        raise Conflict(_("This room is not a shared board."), "wrong_kind")
