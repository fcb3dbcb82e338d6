"""Who is in a race, and on which boards."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games.boards.models import Board
from social.races import absences
from social.races.models import Matchup
from social.rooms import presence
from social.rooms.models import Phase, Room, Seat

COUNTDOWN = timedelta(seconds=3)


def matchup_of(room: Room) -> Matchup:
    return Matchup.objects.select_related("bots_board").get(room=room)


@dataclass
class Lineup:
    room: Room
    matchup: Matchup
    seats: list[Seat]
    """These are the seats with a board. There is only one against a bot or a deleted account."""

    @classmethod
    def read(cls, room: Room) -> "Lineup":
        seats = list(room.seats.exclude(board=None).select_related("board"))
        return cls(room, matchup_of(room), seats)

    @classmethod
    def of_snapshot(cls, room: Room) -> "Lineup":
        """Needs no query, because `RaceKind.prepare` has loaded it all."""
        seats = [seat for seat in room.everyone if seat.board]
        return cls(room, room.matchup, seats)

    @property
    def boards(self) -> list[Board]:
        """The racers' boards, with a bot's last."""
        boards = [*(seat.board for seat in self.seats), self.matchup.bots_board]
        return [board for board in boards if board]

    @property
    def first_guess(self) -> datetime | None:
        return min((board.rows[0].created_at for board in self.boards if board.rows), default=None)

    @property
    def is_undecided_quick_race(self) -> bool:
        return self.room.status == Phase.PLAYING and self.matchup.is_paired

    @property
    def awaited(self) -> Seat | None:
        """A racer who was paired, but has not opened the room yet."""
        return next((seat for seat in self.seats if seat.awaited), None)

    @property
    def first_absence(self) -> absences.Absence | None:
        return min(filter(None, map(self._absence_of, self.seats)), default=None)

    def absence_of_rival(self, seat: Seat) -> absences.Absence | None:
        """Returns what happens if this seat's rival, who is away now, does not come back."""
        away = (each for each in self.seats if each != seat and not presence.is_here(each.seen_at))
        return next(map(self._absence_of, away), None)

    def _absence_of(self, seat: Seat) -> absences.Absence | None:
        if not (self.is_undecided_quick_race and self.room.starts_at):
            return None
        racers, paired_at = list(map(_racer, self.seats)), self.room.starts_at - COUNTDOWN
        return absences.absence_of(self.seats.index(seat), racers, paired_at, self.first_guess)

    @property
    def excused(self) -> Seat | None:
        """A racer who left while their rival was away, which leaves the race undecided."""
        gone = (seat for seat in self.seats if not seat.is_taken)
        unfinished = (seat for seat in gone if seat.board and not seat.board.is_played_out)
        return next(unfinished, None) if self.is_undecided_quick_race else None


def _racer(seat: Seat) -> absences.Racer:
    return absences.Racer(
        has_opened=not seat.awaited,
        last_here=seat.last_here,
        missed_at=seat.seen_at + presence.IN_ROOM if seat.seen_at else seat.last_here,
        said_goodbye=seat.seen_at is None,
        finished_at=seat.board.finished_at if seat.board else None,
    )
