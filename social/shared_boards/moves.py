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
    """Within `changing`. Closing the door again sends nobody out."""
    work = Teamwork.of(room)
    if style and style != work.style:
        work.style, work.turn = style, None
        work.drop_proposal()
    if open_to_all is not None:
        work.open_to_all = open_to_all
    work.save()
    referee(room)


def propose(room_id: UUID, player: Player | None, turn: int, code: str) -> Seat:
    """Another row takes the place of the one on offer, without its backers."""
    with _playing(room_id, player, Style.AGREED) as (seat, board, work):
        play.check_code(code, board.variant)
        _check_turn(board, turn)
        if code != work.proposal:
            work.proposal, work.backers = code, []
        _add_backer(work, seat)
    return seat


def back(room_id: UUID, player: Player | None, turn: int, code: str) -> Seat:
    """It names the row, so that nobody backs one that they have not seen."""
    with _playing(room_id, player, Style.AGREED) as (seat, board, work):
        _check_turn(board, turn)
        if not work.proposal or code != work.proposal:
            raise Conflict(_("That row is no longer the one proposed."), "proposal_changed")
        _add_backer(work, seat)
    return seat


def withdraw_backing(room_id: UUID, player: Player | None) -> Seat:
    with _playing(room_id, player, Style.AGREED) as (seat, _board, work):
        work.backers = [pk for pk in work.backers if pk != seat.pk]
        if not work.backers:
            work.drop_proposal()
    return seat


def pass_turn(room_id: UUID, player: Player | None, holder: int) -> Seat:
    """One's own, or anybody's for the host. It names whose, so that two taps pass it once."""
    with _playing(room_id, player, Style.TURNS) as (seat, _board, work):
        if not (seat.host or seat.pk == holder):
            raise rooms.not_host()
        if work.turn_id == holder:
            work.turn_id = styles.next_after(holder, list(work.room.seats.all()))
    return seat


def mark(room_id: UUID, player: Player | None, changes: MarksIn) -> Seat:
    """Cell by cell, so that two who mark at once both count."""
    with _playing(room_id, player) as (seat, board, work):
        if board.pk != changes.board:
            raise Conflict(_("This round is over."), "board_finished")
        shape = board.variant
        cells = {f"{place + 1}:{colour}" for place in range(shape.pegs) for colour in shape.digits}
        if not changes.marks.keys() <= cells:
            raise Malformed(_("The notepad has no such place or colour."))
        work.marks = {cell: each for cell, each in (work.marks | changes.marks).items() if each}
    return seat


def referee(room: Room) -> None:
    """Within `changing`. Skips an absent player's turn, and checks a row that is agreed."""
    work = Teamwork.of(room)
    if room.status != Phase.PLAYING or work.style == Style.ANYONE:
        return
    seats = list(room.seats.select_related("player"))
    if work.style == Style.TURNS:
        work.turn_id = styles.whose_turn(work, seats)
        work.save()
    elif styles.is_agreed(work, seats):
        author, board = styles.backing(work, seats)[0], room.boards.playing().get()
        play.submit_guess(board.pk, author.player, len(board.rows) + 1, work.proposal)
        room.refresh_from_db()  # The guess has changed it.


class Playing(NamedTuple):
    seat: Seat
    board: Board
    work: Teamwork


@contextmanager
def _playing(room_id: UUID, player: Player | None, style: str | None = None) -> Iterator[Playing]:
    if player:
        play.MOVES.spend(player.pk)
    with rooms.changing(room_id) as room:
        seat, work = rooms.find_seat(room_id, player), Teamwork.of(room)
        _check_kind(room)
        if room.status != Phase.PLAYING or seat.board is None:
            raise Conflict(_("This round is over."), "board_finished")
        if style and style != work.style:
            raise Conflict(_("The host has changed how rows are checked."), "wrong_style")
        presence.note_activity(room.seats.filter(pk=seat.pk))
        yield Playing(seat, seat.board, work)
        work.save()
        referee(room)


def _add_backer(work: Teamwork, seat: Seat) -> None:
    work.backers = list(dict.fromkeys([*work.backers, seat.pk]))


def _check_turn(board: Board, turn: int) -> None:
    if turn != len(board.rows) + 1:
        raise Conflict(_("Another guess got there first."), "wrong_turn")


def _check_kind(room: Room) -> None:
    if room.kind != KIND:
        raise Conflict(_("This room is not a shared board."), "wrong_kind")
