"""A kind of room that the site has never heard of works by registering itself."""

import pytest
from django.utils import timezone

from games.boards import modes, policies
from games.engine import rules
from social.rooms import kinds, rooms, snapshots
from social.rooms.models import KIND_LABELS, Phase, Room
from social.rooms.rooms import RoomPolicy
from social.rooms.schemas import Fields
from tests.helpers import Person


class TrioFields(Fields):
    done: int = 0


class Trio(kinds.RoomKind):
    name = label = "trio"
    invitation = "{sender} asks you to play."
    capacity = 3
    fields = TrioFields

    def begin(self, room):
        room.status = Phase.PLAYING
        for seat in room.seats.taken():
            seat.board = room.boards.create(
                player=seat.player,
                mode="trio",
                difficulty=room.difficulty,
                secret="1234",
                started_at=timezone.now(),
            )
            seat.save()

    def referee(self, room, now):
        if room.status == Phase.PLAYING and not room.boards.playing():
            room.status = Phase.FINISHED

    def describe(self, own):
        shown = own.room.everyone
        return TrioFields(done=sum(bool(seat.board and seat.board.is_over) for seat in shown))


class TrioPolicy(RoomPolicy):
    mode, label = "trio", "Three at once"


@pytest.fixture
def trio(monkeypatch):
    for registry in kinds.KINDS, KIND_LABELS, policies.POLICIES, modes.LABELS:
        monkeypatch.setitem(registry, "trio", None)  # So that it is taken out afterwards.
    kinds.register(Trio)
    policies.register(TrioPolicy)
    return kinds.KINDS["trio"]


def test_it_fills_starts_is_refereed_described_and_left(trio, owner, friend, guest, monkeypatch):
    room = {"id": rooms.create(owner.user.player, trio, rules.EASY).room_id}
    assert [each.act(room, "join").status_code for each in (friend, guest)] == [200, 200]
    assert Person().act(room, "join").json()["message"] == "This room is full."
    owner.act(room, "start")
    for person in owner, guest:
        person.play_in(room, "1122", "1234")
    with monkeypatch.context() as patch:
        patch.setattr(snapshots, "schema", snapshots.schema.__wrapped__)  # As at the next start.
        seen = snapshots.visit(room["id"], friend.user.player)
    assert (seen.status, seen.done, seen.authors, seen.record) == ("playing", 2, [], None)
    friend.act(room, "leave")
    assert Room.objects.get().status == Phase.FINISHED
    assert "Three at once" in owner.get("/stats/").text
    assert owner.act(room, "rematch").json()["status"] == "playing"
