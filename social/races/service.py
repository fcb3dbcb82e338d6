"""Running a race. Every function that changes one expects its room to be locked."""

import uuid
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common.refusals import Conflict
from games.boards import service as play
from games.boards.models import Board, Guess, Status
from games.boards.modes import Mode
from social.races import bots
from social.races import rules as race_rules
from social.races.models import Matchup
from social.races.outcomes import declare
from social.rooms import presence
from social.rooms import service as rooms
from social.rooms.models import Phase, Room, Seat

RACERS = 2
COUNTDOWN = timedelta(seconds=3)
LONGEST_RACE = timedelta(minutes=30)
TIME_TO_CATCH_UP = timedelta(minutes=5)
FORFEIT, VOID = "forfeit", "void"


def matchup_of(room: Room) -> Matchup | None:
    return Matchup.objects.filter(room=room).select_related("bots_board").first()


def begin(room: Room) -> None:
    seats, matchup = list(room.seats.taken()), matchup_of(room)
    if len(seats) < RACERS and not (matchup and matchup.bot):
        raise Conflict(_("A race needs two players."), "no_rival")
    room.starts_at = timezone.now() + COUNTDOWN
    room.deadline = room.starts_at + LONGEST_RACE
    room.status, room.reason = Phase.PLAYING, ""
    secret = room.level.random_code()

    def new_board(player_id: uuid.UUID | None) -> Board:
        return room.boards.create(
            player_id=player_id,
            mode=Mode.RACE,
            difficulty=room.difficulty,
            secret=secret,
            started_at=room.starts_at,
        )

    for seat in seats:
        board = new_board(seat.player_id)
        room.seats.filter(pk=seat.pk).update(
            board=board, outcome="", timed_out=False, wants_rematch=False
        )
    if matchup and matchup.bot:
        bots.plan(matchup, matchup.bot, new_board(None))
        matchup.save()


def ask_for_rematch(room: Room, seat: Seat) -> None:
    matchup = matchup_of(room)
    if not (matchup and matchup.bot):
        if not (rival := room.seats.taken().exclude(pk=seat.pk).first()):
            raise Conflict(_("Your rival has left."), "no_rival")
        if not presence.offers_rematch(rival):
            room.seats.filter(pk=rival.pk).update(wants_rematch=False)
            room.seats.filter(pk=seat.pk).update(wants_rematch=True, seen_at=timezone.now())
            return
    _end_boards(room)
    Matchup.objects.filter(room=room).update(race=uuid.uuid4(), is_paired=False, is_rated=False)
    begin(room)


def referee(room: Room, now: datetime) -> None:
    """Play the bot, apply the deadline, move it, and declare the result, as is now called for."""
    if room.deadline is None:
        return
    seats, matchup = _racers(room), matchup_of(room)
    boards = [seat.board for seat in seats if seat.board]
    if matchup and matchup.bots_board and boards:
        bots.play_what_is_due(matchup, boards[0], now)
        boards.append(matchup.bots_board)
    if ends := [board.finished_at for board in boards if board.finished_at]:
        room.deadline = min(room.deadline, min(ends) + TIME_TO_CATCH_UP)
    if room.deadline <= now:
        for board in boards:
            if not board.is_over:
                play.finish(board, Status.LOST, room.deadline)
        room.seats.filter(board__finished_at=room.deadline).update(timed_out=True)
    if all(board.is_over for board in boards):
        room.deadline = None

    runs = [race_rules.Run(len(b.rows), b.status == Status.WON, b.finished_at) for b in boards]
    runs += [race_rules.Run(0, False, now)] * 2  # For a racer whose account has been deleted.
    if verdict := race_rules.decide((runs[0], runs[1])):
        if room.status == Phase.PLAYING:
            declare(room, matchup, seats, verdict)
        elif len(boards) == RACERS and room.reason not in (FORFEIT, VOID):
            room.reason = verdict.reason  # It sharpens when the beaten racer plays on.


def see_off(room: Room, seat: Seat) -> None:
    """Somebody has left. In a race that the site paired, an unfinished board is a loss."""
    if room.status != Phase.PLAYING or not (matchup := matchup_of(room)):
        return
    if matchup.is_paired and seat.board and not seat.board.is_played_out:
        if Guess.objects.filter(board__rooms=room).exists():
            forfeit(room, seat)
        else:
            _end_boards(room)
            room.status, room.reason, room.deadline = Phase.FINISHED, VOID, None
    elif matchup.bot:
        referee(room, timezone.now() + bots.ALL_PLAYED_WITHIN)  # The room is about to close.


def forfeit(room: Room, loser: Seat) -> None:
    """It does nothing unless the site paired the race, and it is undecided."""
    matchup = matchup_of(room)
    if room.status == Phase.PLAYING and matchup and matchup.is_paired:
        seats = _racers(room)
        declare(room, matchup, seats, race_rules.Verdict(1 - seats.index(loser), FORFEIT))


def leave_finished(player: Player) -> None:
    """Nobody goes back to a stranger's or a bot's room once they have asked for another race."""
    over = Room.objects.seating(player).filter(status=Phase.FINISHED, matchup__isnull=False)
    for room in over.locked():
        rooms.leave(room.pk, player)


def _racers(room: Room) -> list[Seat]:
    return list(room.seats.exclude(board=None).select_related("board"))


def _end_boards(room: Room) -> None:
    for board in room.boards.playing():
        play.finish(board, Status.LOST, timezone.now())
