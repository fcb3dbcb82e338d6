from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player
from games.boards.schemas import GuessIn
from social.rooms.api import ROOM
from social.rooms.schemas import RoomOut
from social.rooms.snapshots import snapshot
from social.shared_boards import moves
from social.shared_boards.schemas import MarksIn, PhraseIn, SharedBoardChangesIn

router = Router(tags=["rooms"])


@router.patch("/rooms/{room_id}/teamwork", response=ROOM)
def change_teamwork(request: HttpRequest, room_id: UUID, body: SharedBoardChangesIn) -> RoomOut:
    return snapshot(moves.change(room_id, current_player(request), body))


@router.post("/rooms/{room_id}/proposal", response=ROOM)
def propose(request: HttpRequest, room_id: UUID, body: GuessIn) -> RoomOut:
    """Proposing the row on offer backs it. Another takes its place, without its backers."""
    return snapshot(moves.propose(room_id, current_player(request), body.turn, body.code))


@router.post("/rooms/{room_id}/backing", response=ROOM)
def back(request: HttpRequest, room_id: UUID, body: GuessIn) -> RoomOut:
    """409 unless that is still the row on offer."""
    return snapshot(moves.back(room_id, current_player(request), body.turn, body.code))


@router.delete("/rooms/{room_id}/backing", response=ROOM)
def withdraw_backing(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(moves.withdraw_backing(room_id, current_player(request)))


@router.post("/rooms/{room_id}/seats/{seat}/pass", response=ROOM)
def pass_turn(request: HttpRequest, room_id: UUID, seat: int) -> RoomOut:
    """Changes nothing unless it is that seat's turn."""
    return snapshot(moves.pass_turn(room_id, current_player(request), seat))


@router.patch("/rooms/{room_id}/notepad", response=ROOM)
def mark_notepad(request: HttpRequest, room_id: UUID, body: MarksIn) -> RoomOut:
    return snapshot(moves.mark(room_id, current_player(request), body))


@router.post("/rooms/{room_id}/phrases", response=ROOM)
def say(request: HttpRequest, room_id: UUID, body: PhraseIn) -> RoomOut:
    """Over days, leaves a phrase in the board's `events`."""
    return snapshot(moves.say(room_id, current_player(request), body.phrase))
