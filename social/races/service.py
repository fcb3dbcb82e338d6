"""Running a race. Every function that changes one expects its room to be locked."""

from datetime import datetime, timedelta

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel

from accounts.models import Player
from common.refusals import Conflict
from games.boards import service as play
from games.boards.models import Status
from games.boards.modes import Mode
from social.races import rules as race_rules
from social.races.models import RaceRecord
from social.rooms import presence
from social.rooms.models import Outcome, Phase, Room, Seat

RACERS = 2
COUNTDOWN = timedelta(seconds=3)
LONGEST_RACE = timedelta(minutes=30)
TIME_TO_CATCH_UP = timedelta(minutes=5)


def begin(room: Room) -> None:
    seats = list(room.seats.taken().select_related("player"))
    if len(seats) < RACERS:
        raise Conflict(_("A race needs two players."), "no_rival")
    room.starts_at = timezone.now() + COUNTDOWN
    room.deadline = room.starts_at + LONGEST_RACE
    room.status, room.reason = Phase.PLAYING, ""
    secret = room.level.random_code()
    for seat in seats:
        board = room.boards.create(
            player=seat.player,
            mode=Mode.RACE,
            difficulty=room.difficulty,
            secret=secret,
            started_at=room.starts_at,
        )
        room.seats.filter(pk=seat.pk).update(
            board=board, outcome="", timed_out=False, wants_rematch=False
        )


def ask_for_rematch(room: Room, seat: Seat) -> None:
    if not (rival := room.seats.taken().exclude(pk=seat.pk).first()):
        raise Conflict(_("Your rival has left."), "no_rival")
    if presence.offers_rematch(rival):
        for board in room.boards.playing():
            play.finish(board, Status.LOST, timezone.now())
        begin(room)
    else:
        room.seats.filter(pk=rival.pk).update(wants_rematch=False)
        room.seats.filter(pk=seat.pk).update(wants_rematch=True, seen_at=timezone.now())


def referee(room: Room, now: datetime) -> None:
    """Apply the deadline, move it, and declare the result, as the boards now call for."""
    if room.deadline is None:
        return
    seats = list(room.seats.exclude(board=None).select_related("board"))
    boards = [seat.board for seat in seats if seat.board]
    if room.deadline <= now:
        for board in boards:
            if not board.is_over:
                play.finish(board, Status.LOST, room.deadline)
        room.seats.filter(board__finished_at=room.deadline).update(timed_out=True)

    ends = [board.finished_at for board in boards if board.finished_at]
    if len(ends) == len(boards):
        room.deadline = None
    elif ends:
        room.deadline = min(room.deadline, ends[0] + TIME_TO_CATCH_UP)

    runs = [race_rules.Run(len(b.rows), b.status == Status.WON, b.finished_at) for b in boards]
    runs += [race_rules.Run(0, False, now)] * 2  # For a racer whose account has been deleted.
    if verdict := race_rules.decide((runs[0], runs[1])):
        if room.status == Phase.PLAYING:
            _declare(room, seats, verdict)
        if len(seats) == RACERS or not room.reason:
            room.reason = verdict.reason  # It sharpens when the beaten racer plays on.


def _declare(room: Room, seats: list[Seat], verdict: race_rules.Verdict) -> None:
    room.status = Phase.FINISHED
    for index, seat in enumerate(seats):
        decided = Outcome.WON if index == verdict.winner else Outcome.LOST
        seat.outcome = Outcome.DRAW if verdict.winner is None else decided
        seat.save(update_fields=["outcome"])
        RaceRecord.objects.bulk_create(
            RaceRecord(player_id=seat.player_id, rival_id=rival.player_id, outcome=seat.outcome)
            for rival in seats
            if rival != seat
        )


class HeadToHead(BaseModel):
    won: int = 0
    lost: int = 0
    draw: int = 0


def head_to_head(player: Player, rival: Player) -> HeadToHead:
    counts = player.race_records.filter(rival=rival).values_list("outcome").annotate(Count("pk"))
    return HeadToHead(**dict(counts))
