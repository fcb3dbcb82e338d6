"""Running a game night's rounds, and ending the night after the last one.

The room must be locked for every function here.
"""

from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from games.boards import play
from games.boards.models import Board, Status
from social.game_nights import nights
from social.game_nights.models import MODE, Night, PartyEntry, PartyRound
from social.rooms.models import Phase, Room, Seat

COUNTDOWN = timedelta(seconds=3)
# A removed player's board keeps the round open this long, in case that was a mistake.
TIME_TO_READMIT = timedelta(seconds=20)


def begin_next(room: Room, night: Night) -> None:
    room.status, room.starts_at = Phase.PLAYING, timezone.now() + COUNTDOWN
    room.deadline = room.starts_at + night.time_limit
    night.latest = night.rounds.create(
        number=night.latest.number + 1 if night.latest else 1,
        secret=room.level.random_code(),
        starts_at=room.starts_at,
    )
    room.seats.update(board=None, timed_out=False)
    deal(room, night.latest, [seat for seat in room.seats.taken() if room.party.plays(seat)])


def deal(room: Room, current: PartyRound, seats: list[Seat]) -> None:
    """Gives each seat a board. A latecomer's clock also runs from the start of the round."""
    for seat in seats:
        seat.board = Board(
            player_id=seat.player_id,
            mode=MODE,
            difficulty=room.difficulty,
            secret=current.secret,
            started_at=current.starts_at,
            sealed=True,
        )
    room.boards.add(*Board.objects.bulk_create(seat.board for seat in seats if seat.board))
    Seat.objects.bulk_update(seats, ["board"])
    PartyEntry.objects.bulk_create(
        PartyEntry(round=current, line=line, board_id=seat.board_id)
        for seat, line in zip(seats, nights.lines_for(current.night, seats), strict=True)
    )


def let_in(room: Room, current: PartyRound, seat: Seat) -> None:
    """Deals a latecomer in. A player who comes back gets their old board, not a second try."""
    if seat.board_id:
        return
    if entry := current.entries.filter(line__player=seat.player_id).first():
        room.seats.filter(pk=seat.pk).update(board=entry.board_id)
    else:
        deal(room, current, [seat])


def record_win(board: Board, now: datetime) -> None:
    time = now - (board.started_at or now)
    PartyEntry.objects.filter(board=board).update(guesses=len(board.rows), time=time)


def referee(room: Room, now: datetime) -> None:
    holds_it_open = Q(state=Seat.State.SEATED) | Q(active_at__gt=now - TIME_TO_READMIT)
    still_playing = room.seats.filter(holds_it_open, board__status=Status.PLAYING)
    if room.deadline and (room.deadline <= now or not still_playing.exists()):
        end(room, min(now, room.deadline))


def stops_waiting_at(seats: list[Seat]) -> datetime | None:
    """Returns when the round ends if only removed players still have a board in play."""
    playing = [seat for seat in seats if seat.board and not seat.board.is_over]
    if not playing or any(seat.is_taken for seat in playing):
        return None
    return max(seat.active_at for seat in playing) + TIME_TO_READMIT


def end(room: Room, when: datetime) -> None:
    """Ends the round and reveals its code. After the last round, it finishes the night."""
    if not (current := room.party.in_play):
        return
    unfinished = list(room.boards.playing().prefetch_related("guesses"))
    for board in unfinished:
        play.finish(board, Status.LOST, when)
    room.seats.filter(board__in=unfinished).update(timed_out=True)
    room.boards.filter(sealed=True).update(sealed=False)
    current.ended_at, room.deadline = when, None
    current.save(update_fields=["ended_at"])
    if current.number == room.party.length and room.status == Phase.PLAYING:
        finish(room, when)


def finish(room: Room, when: datetime) -> None:
    room.status = Phase.FINISHED
    nights.end(room, when)
