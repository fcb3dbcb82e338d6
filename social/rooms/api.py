from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router

from accounts import members
from accounts.members import NameIn
from accounts.players import current_player, ensure_player, require_member
from common.api import responses
from common.rate_limits import address_of
from games.boards.levels import EasyByDefault
from social.rooms import invitations, rooms, snapshots
from social.rooms.kinds import KINDS
from social.rooms.schemas import Options, RoomOut
from social.rooms.snapshots import snapshot

router = Router(tags=["rooms"])
ROOM = responses(snapshots.schema())


class Basics(EasyByDefault):
    kind: Literal[*KINDS]  # type: ignore[valid-type]


_options = dict.fromkeys(kind.options for kind in KINDS.values() if kind.options is not Options)
NewRoomIn: Any = type("NewRoomIn", (*_options, Basics), {})


@router.post("/rooms", response=ROOM)
def create(request: HttpRequest, body: NewRoomIn) -> RoomOut:
    """The options of other kinds are ignored."""
    rooms.FROM_ONE_ADDRESS.spend(address_of(request))
    kind, level = KINDS[body.kind], body.level()
    options = kind.options(**body.model_dump(exclude_unset=True))
    return snapshot(rooms.create(ensure_player(request), kind, level, options))


@router.get("/rooms/{room_id}", response=ROOM)
def read(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshots.visit(room_id, current_player(request))


@router.post("/rooms/{room_id}/join", response=ROOM)
def join(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(rooms.join(room_id, ensure_player(request)))


@router.post("/rooms/{room_id}/start", response=ROOM)
def start(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(rooms.start(room_id, current_player(request)))


@router.post("/rooms/{room_id}/leave", response=ROOM)
def leave(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(rooms.leave(room_id, current_player(request)))


@router.post("/rooms/{room_id}/rematch", response=ROOM)
def rematch(request: HttpRequest, room_id: UUID) -> RoomOut:
    """A racer's vote for another race, or the host's next code on a shared board."""
    return snapshot(rooms.rematch(room_id, current_player(request)))


@router.delete("/rooms/{room_id}/rematch", response=ROOM)
def withdraw_rematch(request: HttpRequest, room_id: UUID) -> RoomOut:
    return snapshot(rooms.withdraw_rematch(room_id, current_player(request)))


@router.delete("/rooms/{room_id}/seats/{seat}", response=ROOM)
def remove_visitor(request: HttpRequest, room_id: UUID, seat: int) -> RoomOut:
    return snapshot(rooms.remove_visitor(room_id, current_player(request), seat))


@router.post("/rooms/{room_id}/invitations", response=ROOM)
def invite(request: HttpRequest, room_id: UUID, body: NameIn) -> RoomOut:
    require_member(request)
    friend = members.find_member(body.username)
    return snapshot(invitations.invite(room_id, ensure_player(request), friend))
