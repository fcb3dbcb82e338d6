from datetime import datetime

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from common.refusals import Conflict
from social.races import service as races
from social.rooms import kinds
from social.rooms.models import Phase, Room, Seat


class RaceFields(kinds.Fields):
    record: races.HeadToHead | None = Field(
        default=None, description="The viewer's races against this rival."
    )


@kinds.register
class Race(kinds.RoomKind):
    name, label = "race", _("race")
    templates = "social/races"
    invitation = _("{sender} challenges you to a race.")
    preview = _("Race me on Code Breaker")
    is_full = _("This race is full.")
    has_started = _("This race has already started.")
    is_closed = _("This race has closed.")
    is_shut_down = _("This race was closed by a moderator.")
    capacity = races.RACERS
    fields = RaceFields

    def begin(self, room: Room) -> None:
        races.begin(room)

    def referee(self, room: Room, now: datetime) -> None:
        races.referee(room, now)

    def may_rematch(self, seat: Seat) -> bool:
        return True

    def rematch(self, room: Room, seat: Seat) -> None:
        races.ask_for_rematch(room, seat)

    def removal_is_final(self, room: Room) -> bool:
        if room.status != Phase.LOBBY:
            raise Conflict(_("A rival can be removed only before the race starts."))
        return False  # They may be a guest, who cannot be invited.

    def closes_on_block(self, room: Room) -> bool:
        return room.status != Phase.LOBBY

    def shows(self, seat: Seat) -> bool:
        return seat.is_taken or seat.board is not None

    def describe(self, own: Seat, shown: list[Seat]) -> RaceFields:
        rival = next((seat for seat in shown if seat != own), None)
        return RaceFields(record=races.head_to_head(own.player, rival.player) if rival else None)
