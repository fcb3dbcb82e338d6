from datetime import datetime
from typing import Literal, cast

from django.db.models import Q, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, Field

from common.errors import Conflict
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from games.boards.schemas import clues_on
from games.bots import Bot
from games.review.search_limits import check_within_reach
from social.races import races
from social.races.absences import How
from social.races.bots import next_move_at
from social.races.lineup import Lineup, matchup_of
from social.races.models import Matchup
from social.races.outcomes import HeadToHead, RatingChange, head_to_heads, rating_change
from social.races.walkouts import is_rival_back
from social.rooms import kinds
from social.rooms.kinds import OnBlock
from social.rooms.models import Phase, Room, Seat, SeatQuerySet
from social.rooms.rooms import TimedRoomPolicy, changing
from social.rooms.schemas import Fields, Options, PlayerOut, player_out, progress_of

Unrated = Literal["not_paired", "guest", "met_too_often"]


class Walkout(BaseModel):
    seat: int | None = Field(description="Null once their account is gone.")
    how: How


class RivalAway(BaseModel):
    until: datetime = Field(description="Unless they come back, the race ends then.")
    voids: bool = Field(description="Otherwise they lose it.")


class RaceFields(Fields):
    record: HeadToHead | None = Field(
        default=None, description="The viewer's races against this rival."
    )
    paired: bool = Field(default=False, description="Whether the site chose this race's rival.")
    rated: bool = False
    unrated_because: Unrated | None = None
    rating: RatingChange | None = Field(default=None, description="The viewer's, once decided.")
    rival_away: RivalAway | None = Field(default=None, description="In a quick race.")
    walkout: Walkout | None = Field(default=None, description="What made it a forfeit, or void.")


class RaceOptions(Options):
    bot: int | None = Field(
        default=None, ge=1, le=5, description="A race against it starts at once."
    )


@kinds.register
class RaceKind(kinds.RoomKind):
    name, label = "race", _("race")
    templates = "social/races"
    invitation = _("{sender} challenges you to a race.")
    preview = _("Race me on Code Breaker")
    full_message = _("This race is full.")
    started_message = _("This race has already started.")
    closed_message = _("This race has closed.")
    shut_down_message = _("This race was closed by a moderator.")
    capacity = races.RACERS
    fields, options = RaceFields, RaceOptions
    only_host_may_rematch = False
    removal_keeps_out = False  # The rival may be a guest, who could not be invited back.

    def just_made(self, options: RaceOptions) -> Q:
        if not options.bot:
            return super().just_made(options)
        return Q(matchup__bot=options.bot, matchup__is_paired=False, starts_at__gt=timezone.now())

    def set_up(self, room: Room, options: RaceOptions) -> None:
        Matchup.objects.get_or_create(room=room)
        if options.bot and room.status == Phase.LOBBY:
            check_within_reach(room.level.variant)
            races.leave_finished(room.seats.get().player)
            Matchup.objects.filter(room=room).update(bot=options.bot, with_stranger=True)
            races.begin(room)

    def begin(self, room: Room) -> None:
        races.begin(room)

    def referee(self, room: Room, now: datetime) -> None:
        races.referee(room, now)

    def unseated(self, room: Room, seat: Seat) -> None:
        races.racer_left(room, seat)

    def board_changed(self, room: Room, board: Board, now: datetime) -> None:
        races.referee(room, now, board)

    def rematch(self, room: Room, seat: Seat) -> None:
        races.ask_for_rematch(room, seat)

    def withdraw_rematch(self, seat: Seat) -> None:
        offer = Matchup.objects.filter(rematch_offered_by=seat)
        if offer.exists():
            with changing(seat.room_id):
                offer.update(rematch_offered_by=None)

    def removable(self, room: Room) -> SeatQuerySet:
        if room.status != Phase.LOBBY:
            raise Conflict(_("A rival can be removed only before the race starts."))
        return super().removable(room)

    def on_block(self, room: Room) -> OnBlock:
        if matchup_of(room).is_paired:
            return OnBlock.BLOCKER_LEAVES  # The stranger stays to see the result.
        return OnBlock.VISITOR_LEAVES if room.status == Phase.LOBBY else OnBlock.ROOM_CLOSES

    def prepare(self, rooms: list[Room]) -> None:
        prefetch_related_objects(rooms, "matchup")
        records = head_to_heads(
            [
                (viewer.player_id, rival.player_id)
                for room in rooms
                for rival in _racers(room)
                for viewer in room.everyone
                if viewer != rival
            ]
        )
        for room in rooms:
            room.prepared = records
            # The bot's rows are loaded now, so that they match the room's version.
            getattr(room.matchup.bots_board, "rows", None)

    def due_at(self, room: Room) -> datetime | None:
        race = Lineup.of_snapshot(room)
        if race.excused and is_rival_back(race):
            return timezone.now()
        moments = [room.deadline, next_move_at(race.matchup)]
        if absence := race.first_absence:
            moments.append(absence.at)
        return min(filter(None, moments), default=None)

    def players(self, room: Room) -> list[PlayerOut]:
        matchup, players = room.matchup, []
        for seat in _racers(room):
            players.append(player := player_out(seat))
            player.wants_rematch = matchup.is_rematch_offered_by(seat)
        if matchup.character and matchup.bots_board:
            players.append(_bot_out(matchup.character, matchup.bots_board))
        return players

    def describe(self, own: Seat) -> RaceFields:
        race = Lineup.of_snapshot(own.room)
        matchup = race.matchup
        rival = next((seat for seat in _racers(own.room) if seat != own), None)
        fields = RaceFields(
            outcome=matchup.outcome_of(own) or None,
            reason=matchup.reason or None,
            record=own.room.prepared[own.player_id, rival.player_id] if rival else None,
            paired=matchup.is_paired,
            rated=matchup.is_rated,
            unrated_because=_why_unrated(matchup),
            rating=rating_change(matchup, own),
        )
        if matchup.walkout:
            fields.walkout = Walkout(seat=matchup.walker_id, how=cast(How, matchup.walkout))
        if absence := race.absence_of_rival(own):
            # The viewer is here, so the two cannot have left together.
            voids = race.awaited is not None or race.first_guess is None
            fields.rival_away = RivalAway(until=absence.at, voids=voids)
        return fields


def _racers(room: Room) -> list[Seat]:
    """Includes a rival who has left since the race began."""
    return [seat for seat in room.everyone if seat.is_taken or seat.board]


def _bot_out(bot: Bot, board: Board) -> PlayerOut:
    return PlayerOut(
        seat=0,
        name=str(bot.name),
        animal=bot.emoji,
        bot=bot.level,
        online=True,
        progress=progress_of(board),
        clues=clues_on(board),
        **dict.fromkeys(["member", "you", "host", "left", "wants_rematch"], False),
    )


def _why_unrated(matchup: Matchup) -> Unrated | None:
    if not matchup.is_paired:
        return "not_paired"
    if matchup.is_rated:
        return None
    return "met_too_often" if matchup.met_too_often else "guest"


@policies.register
class RacePolicy(TimedRoomPolicy):
    mode, label = Mode.RACE, _("Race")

    def is_code_in_play(self, board: Board) -> bool:
        return Board.objects.playing().filter(rooms__boards=board, secret=board.secret).exists()

    def check_guess(self, board: Board, now: datetime) -> None:
        if board.started_at and now < board.started_at:
            raise Conflict(_("The race has not begun."), "not_begun")
