from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts.players import current_player
from social.game_nights import host_controls
from social.game_nights.schemas import PartyChangesIn
from social.rooms.api import ROOM
from social.rooms.schemas import RoomOut
from social.rooms.snapshots import snapshot

router = Router(tags=["rooms"])


@router.post("/rooms/{room_id}/next", response=ROOM)
def next_round(request: HttpRequest, room_id: UUID, round: int | None = None) -> RoomOut:
    """With `round`, it is refused unless that is the latest."""
    return snapshot(host_controls.next_round(room_id, current_player(request), round))


@router.post("/rooms/{room_id}/end-round", response=ROOM)
def end_round(request: HttpRequest, room_id: UUID, round: int | None = None) -> RoomOut:
    """With `round`, it is refused unless that is the latest."""
    return snapshot(host_controls.end_round(room_id, current_player(request), round))


@router.post("/rooms/{room_id}/finish", response=ROOM)
def finish_early(request: HttpRequest, room_id: UUID) -> RoomOut:
    """Between rounds, skips those that are left."""
    return snapshot(host_controls.finish_early(room_id, current_player(request)))


@router.post("/rooms/{room_id}/close", response=ROOM)
def close_party(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(host_controls.close(room_id, current_player(request)))


@router.patch("/rooms/{room_id}/party", response=ROOM)
def change_party(request: HttpRequest, room_id: UUID, body: PartyChangesIn) -> RoomOut:
    return snapshot(host_controls.change(room_id, current_player(request), body))


@router.post("/rooms/{room_id}/seats/{seat}/readmit", response=ROOM)
def readmit(request: HttpRequest, room_id: UUID, seat: int) -> RoomOut:
    return snapshot(host_controls.readmit(room_id, current_player(request), seat))
