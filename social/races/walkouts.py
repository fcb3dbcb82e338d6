"""Ending a race that somebody walks out of. Every function expects its room to be locked."""

from datetime import datetime

from games.boards import play
from games.boards.models import Status
from social.races import outcomes
from social.races.absences import How
from social.races.lineup import Lineup
from social.races.winner import Decision
from social.rooms import presence
from social.rooms.models import Phase, Seat

FORFEIT, VOID = "forfeit", "void"


def end_after_walkout(race: Lineup, seat: Seat, how: How, now: datetime) -> None:
    """Voids or forfeits the race after a racer leaves or gives up.

    A race between friends goes on.
    """
    matchup, own = race.matchup, next((each for each in race.seats if each == seat), None)
    if not (race.room.status == Phase.PLAYING and (matchup.is_paired or matchup.bot)):
        return
    if own is None or own.board is None or own.board.is_played_out:
        return
    if (awaited := race.awaited) and awaited != own:
        _void(race, awaited, "never_came", now)
    elif awaited or race.first_guess is None:
        _void(race, own, how, now)
    elif how == "gave_up" or not race.absence_of_rival(own):
        _forfeit(race, own, how, now)


def end_if_absent(race: Lineup, now: datetime) -> None:
    if (absence := race.first_absence) and absence.at <= now:
        end = _void if absence.is_void else _forfeit
        end(race, race.seats[absence.racer], absence.how, now)


def void_if_rival_returned(race: Lineup, now: datetime) -> None:
    """Voids the race if an absent racer comes back and finds that their rival has left."""
    if (excused := race.excused) and is_rival_back(race):
        _void(race, excused, "left", now)


def is_rival_back(race: Lineup) -> bool:
    return any(seat.is_taken and presence.is_here(seat.seen_at) for seat in race.seats)


def _forfeit(race: Lineup, loser: Seat, how: How, now: datetime) -> None:
    race.matchup.walker, race.matchup.walkout = loser, how
    race.matchup.save(update_fields=["walker", "walkout"])
    if loser.board and not loser.board.is_over:
        play.finish(loser.board, Status.LOST, now)
    outcomes.declare(race, Decision(1 - race.seats.index(loser), FORFEIT))


def _void(race: Lineup, walker: Seat, how: How, now: datetime) -> None:
    race.matchup.walker, race.matchup.walkout, race.matchup.reason = walker, how, VOID
    race.matchup.save(update_fields=["walker", "walkout", "reason"])
    for board in race.boards:
        if not board.is_over:
            play.finish(board, Status.LOST, now)
    race.room.status, race.room.deadline = Phase.FINISHED, None
    outcomes.tell_the_absent(race)
