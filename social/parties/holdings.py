from typing import Any

from accounts import holdings
from accounts.models import Player
from social.parties.models import KIND, Party, PartyEntry
from social.parties.standings import standings_of
from social.rooms.models import Room


@holdings.register
class GameNights(holdings.Holding):
    """Entries hang from seats, and so are erased with them. By its name it comes before `Seats`."""

    stage = holdings.Stage.ROOMS

    def merge(self, guest: Player, member: Player) -> None:
        """Somebody who signed in halfway, and joined again, keeps the rounds played as a guest."""
        for room in Room.objects.filter(seats__player=guest).locked():
            if room.kind == KIND and (seat := room.seats.filter(player=member).first()):
                played = PartyEntry.objects.filter(seat__room=room, seat__player=guest)
                played.exclude(round__in=seat.entries.values("round")).exclude(
                    round__ended_at=None
                ).update(seat=seat)

    def export(self, player: Player) -> dict[str, Any]:
        seats = player.seats.filter(room__kind=KIND).values_list("pk", "room")
        return {"game_nights": (_describe(*each) for each in list(seats))}


def _describe(seat_id: int, room_id: object) -> dict[str, Any]:
    party = Party.objects.select_related("room").filter(pk=room_id).first()  # type: ignore[misc]
    shown = standings_of(party) if party and not party.standings_hidden else []
    own = next((each for each in shown if each.seat == seat_id), None)
    return {"room": room_id, "standing": own and own.model_dump(exclude={"seat"})}
