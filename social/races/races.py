"""Running a race. Every function that changes one expects its room to be locked."""

import uuid
from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from common import links
from common.errors import Conflict
from common.throttles import cpu_budget
from games.boards import play
from games.boards.models import Board, Status
from games.boards.modes import Mode
from social.races import bots, walkouts, winner
from social.races.lineup import COUNTDOWN, Lineup, matchup_of
from social.races.models import Matchup
from social.races.outcomes import declare
from social.rooms import presence, rooms
from social.rooms.models import Phase, Room, Seat

RACERS = 2
LONGEST_RACE = timedelta(minutes=30)
TIME_TO_CATCH_UP = timedelta(minutes=5)


def live_race_of(player: Player | None, beside: str) -> Room | None:
    """Finds a timed room in which they are still playing, other than the one at that address.

    A game night counts too.
    """
    if player is None:
        return None
    racing = player.seats.taken().filter(board__status=Status.PLAYING).exclude(room__deadline=None)
    seats = racing.filter(room__status=Phase.PLAYING).exclude(room=links.id_in(beside))
    # A quick race comes first, since that one is lost by staying away.
    is_quick_first = F("room__matchup__is_paired").desc(nulls_last=True)
    seat = seats.select_related("room").order_by(is_quick_first, "-pk").first()
    return seat.room if seat else None


def begin(room: Room) -> None:
    seats, matchup = list(room.seats.taken()), matchup_of(room)
    if len(seats) < RACERS and not matchup.bot:
        raise Conflict(_("A race needs two players."), "no_rival")
    room.starts_at = timezone.now() + COUNTDOWN
    room.deadline = room.starts_at + LONGEST_RACE
    room.status = Phase.PLAYING
    matchup.reason, matchup.outcomes, matchup.rematch_offered_by = "", {}, None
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
        room.seats.filter(pk=seat.pk).update(board=board, timed_out=False)
    if matchup.bot:
        with cpu_budget(seats[0].player_id):
            bots.plan(matchup, matchup.bot, new_board(None))
    matchup.save()


def ask_for_rematch(room: Room, seat: Seat) -> None:
    matchup = matchup_of(room)
    if not matchup.bot:
        if not (rival := room.seats.taken().exclude(pk=seat.pk).first()):
            raise Conflict(_("Your rival has left."), "no_rival")
        if not matchup.is_rematch_offered_by(rival):
            Matchup.objects.filter(room=room).update(rematch_offered_by=seat)
            room.seats.filter(pk=seat.pk).update(seen_at=timezone.now())
            return
    _end_boards(room)
    Matchup.objects.filter(room=room).update(
        race=uuid.uuid4(), is_paired=False, is_rated=False, walkout="", walker=None
    )
    begin(room)


def referee(room: Room, now: datetime, changed: Board | None = None) -> None:
    """Plays the bot's due moves, counts absences, applies the deadline and declares the result.

    `changed` is a board that has just had a guess, or has just ended.
    """
    if not room.deadline:
        return
    race = Lineup.read(room)
    bots.play_until(race.matchup, now)
    walkouts.end_if_absent(race, now)  # This comes first, so that a late guess undoes no absence.
    if changed and (seat := next((seat for seat in race.seats if seat.board == changed), None)):
        presence.see_acting(seat)
        if changed.is_over and changed.finished_at != room.deadline:
            walkouts.end_after_walkout(race, seat, "gave_up", now)
    _judge(race, now)


def racer_left(room: Room, seat: Seat) -> None:
    Matchup.objects.filter(rematch_offered_by=seat).update(rematch_offered_by=None)
    walkouts.end_after_walkout(Lineup.read(room), seat, "left", timezone.now())


def _judge(race: Lineup, now: datetime) -> None:
    room, boards = race.room, race.boards
    walkouts.void_if_rival_returned(race, now)
    if not room.deadline:
        return
    if all(seat.board and seat.board.is_over for seat in race.seats):
        bots.play_the_rest(race.matchup)
    if ends := [board.finished_at for board in boards if board.finished_at]:
        room.deadline = min(room.deadline, min(ends) + TIME_TO_CATCH_UP)
    if room.deadline <= now:
        for board in boards:
            if not board.is_over:
                play.finish(board, Status.LOST, room.deadline)
        room.seats.filter(board__finished_at=room.deadline).update(timed_out=True)
    if all(board.is_over for board in boards):
        room.deadline = None

    runs = [winner.Progress(len(b.rows), b.status == Status.WON, b.finished_at) for b in boards]
    runs += [winner.Progress(0, False, now)] * 2  # For a racer whose account has been deleted.
    if (decision := winner.decide((runs[0], runs[1]))) and not race.awaited:
        if room.status == Phase.PLAYING:
            declare(race, decision)
        elif len(boards) == RACERS and race.matchup.reason != walkouts.FORFEIT:
            # The beaten racer may play on, which gives a more exact reason.
            race.matchup.reason = decision.reason
            race.matchup.save(update_fields=["reason"])


def leave_finished(player: Player) -> None:
    """Leaves finished races with strangers and bots, once the player asks for another."""
    over = Room.objects.seating(player).filter(status=Phase.FINISHED, matchup__with_stranger=True)
    for room in over.locked():
        rooms.leave(room.pk, player)


def _end_boards(room: Room) -> None:
    for board in room.boards.playing():
        play.finish(board, Status.LOST, timezone.now())
