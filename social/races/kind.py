from datetime import datetime

from django.db.models import prefetch_related_objects
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from common.refusals import Conflict
from games.analysis.thinking import check_within_reach
from games.boards.models import Board
from games.bots.characters import BOTS, Bot
from leaderboards.ratings.models import RatedRace
from social.races import service as races
from social.races.bots import next_move_at
from social.races.models import Matchup
from social.races.outcomes import HeadToHead, head_to_heads
from social.rooms import kinds
from social.rooms.models import Phase, Room, Seat


class RatingChange(BaseModel):
    before: int
    after: int


class RaceFields(kinds.Fields):
    record: HeadToHead | None = Field(
        default=None, description="The viewer's races against this rival."
    )
    paired: bool = Field(default=False, description="Whether the site chose this race's rival.")
    rated: bool = False
    rating: RatingChange | None = Field(default=None, description="The viewer's, once decided.")


class RaceOptions(kinds.Options):
    bot: int | None = Field(
        default=None, ge=1, le=5, description="A race against it starts at once."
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
    fields, options = RaceFields, RaceOptions

    def set_up(self, room: Room, options: RaceOptions) -> None:
        if options.bot:
            check_within_reach(room.level.variant)
            races.leave_finished(room.seats.get().player)
            Matchup.objects.create(room=room, bot=options.bot)
            races.begin(room)

    def begin(self, room: Room) -> None:
        races.begin(room)

    def referee(self, room: Room, now: datetime) -> None:
        races.referee(room, now)

    def unseated(self, room: Room, seat: Seat) -> None:
        races.see_off(room, seat)

    def blocked_by(self, room: Room, seat: Seat) -> None:
        races.forfeit(room, seat)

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

    def prepare(self, rooms: list[Room]) -> None:
        prefetch_related_objects(rooms, "matchup")
        records = head_to_heads(
            [
                (viewer.player_id, rival.player_id)
                for room in rooms
                for rival in filter(self.shows, room.everyone)
                for viewer in room.everyone
                if viewer != rival
            ]
        )
        for room in rooms:
            room.prepared = records
            if matchup := _matchup_of(room):
                # Read with the rest, so that they are of the room's version.
                getattr(matchup.bots_board, "rows", None)

    def due_at(self, room: Room) -> datetime | None:
        matchup, board = _matchup_of(room), room.everyone[0].board if room.everyone else None
        return (next_move_at(matchup, board) if matchup and board else None) or room.deadline

    def bots(self, room: Room) -> list[tuple[Bot, Board]]:
        matchup = _matchup_of(room)
        if matchup and matchup.bot and matchup.bots_board:
            return [(BOTS[matchup.bot], matchup.bots_board)]
        return []

    def describe(self, own: Seat, shown: list[Seat]) -> RaceFields:
        rival = next((seat for seat in shown if seat != own), None)
        records = own.room.prepared
        fields = RaceFields(record=records[own.player_id, rival.player_id] if rival else None)
        if matchup := _matchup_of(own.room):
            fields.paired, fields.rated = matchup.is_paired, matchup.is_rated
            fields.rating = (
                _rating_change(matchup, own) if matchup.is_rated and own.outcome else None
            )
        return fields


def _rating_change(matchup: Matchup, seat: Seat) -> RatingChange | None:
    side = RatedRace.objects.filter(
        race=matchup.race, user__player=seat.player_id, voided=False
    ).first()
    return (
        RatingChange(before=round(side.before), after=round(side.before + side.change))
        if side
        else None
    )


def _matchup_of(room: Room) -> Matchup | None:
    """The room keeps it, or its absence, for all its viewers."""
    return getattr(room, "matchup", None)
