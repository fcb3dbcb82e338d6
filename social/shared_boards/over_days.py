"""A shared board that waits for its players: its clocks, and what each of them is told."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from uuid import UUID

from django.db.models import Count, Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import notices
from accounts.models import Player
from accounts.models.notices import Category, NoticeKind, NoticeQuerySet
from common.errors import Conflict
from games.boards.models import Board, Guess, Status
from social.rooms import presence, rooms
from social.rooms.models import Pace, Phase, Room, Seat
from social.shared_boards import styles
from social.shared_boards.models import Style, Teamwork
from social.shared_boards.schemas import BoardEvent

TURN = timedelta(days=3)
LEFT_AT_REMINDER = TURN / 5
QUIET_UNTIL_CLOSED = timedelta(days=30)
MOST_BOARDS = 10

PLAYED = NoticeKind("row_played", _("{sender} played a row. It is your turn."), Category.TURN)
YOUR_TURN = NoticeKind("your_turn", _("It is your turn on the board with {sender}."), Category.TURN)
PROPOSED = NoticeKind("row_proposed", _("{sender} proposed a row. Do you agree?"), Category.TURN)
REMINDER = NoticeKind(
    "turn_ending", _("Your turn on the board with {sender} ends soon."), Category.TURN
)
CRACKED = NoticeKind(
    "board_cracked", _("{sender} cracked the code on your shared board."), Category.RESULT
)
NOT_CRACKED = NoticeKind(
    "board_lost", _("The code on your board with {sender} was not cracked."), Category.RESULT
)


def check_room_for(player: Player, beside: Room | None = None) -> None:
    if _any_at_the_limit([player.pk], beside):
        message = _("You are playing %(most)s boards over days. Finish or leave one first.")
        raise Conflict(message % {"most": MOST_BOARDS}, "too_many_boards")


def check_room_for_all(room: Room) -> None:
    if _any_at_the_limit(room.seats.taken().values_list("player", flat=True), room):
        message = _("One of you is already playing %(most)s boards over days.")
        raise Conflict(message % {"most": MOST_BOARDS}, "too_many_boards")


def _any_at_the_limit(player_ids: Iterable[UUID], beside: Room | None) -> bool:
    seats = Seat.objects.taken().filter(
        player__in=player_ids, room__pace=Pace.DAYS, room__status=Phase.PLAYING
    )
    others = seats.exclude(room=beside) if beside else seats
    return others.values("player").annotate(n=Count("pk")).filter(n__gte=MOST_BOARDS).exists()


def keep_up(room: Room) -> None:
    """Applies what is due, tells whom the board now waits for, and stores when to look again.

    However late it runs, it passes one turn and starts the next from now. So a worker that was
    stopped sends nothing stale, and nobody loses a turn that they were never told of.
    """
    if not room.is_over_days or room.status not in (Phase.PLAYING, Phase.FINISHED):
        return
    teamwork, now = Teamwork.of(room), timezone.now()
    seats = list(room.seats.taken().select_related("player"))
    board_id = next((seat.board_id for seat in seats if seat.board_id), None)
    last_row = Guess.objects.filter(board=board_id).last()
    closes_at = (last_row.created_at if last_row else room.starts_at or now) + QUIET_UNTIL_CLOSED
    if closes_at <= now:
        rooms.close(room)
        return
    if teamwork.style == Style.TURNS and room.status == Phase.PLAYING:
        _move_turn(teamwork, seats, last_row)
    if room.status == Phase.PLAYING and len(seats) > 1:
        turn = last_row.turn if last_row else 0
        step = f"{board_id} {turn} {teamwork.style} {teamwork.turn_id} {teamwork.proposal}"
        if step == teamwork.step:
            _carry_on(teamwork, seats, last_row, now)
        else:
            teamwork.step = step
            _begin_step(teamwork, seats, last_row, now)
    else:
        teamwork.step, teamwork.turn_ends_at = "", None
        notices.withdraw(_turn_notices(room))
    teamwork.save()
    room.due_at = min(closes_at, _next_on_the_clock(teamwork) or closes_at)


def _move_turn(teamwork: Teamwork, seats: list[Seat], last_row: Guess | None) -> None:
    if styles.has_run_out(teamwork) and teamwork.turn_id:
        teamwork.note("missed", teamwork.turn_id)
    holder = styles.whose_turn(teamwork, seats)
    # Whoever has been playing alone hands over as soon as there is somebody to hand over to.
    played_last = [seat.pk for seat in seats if last_row and seat.player_id == last_row.player_id]
    if not teamwork.step and holder in played_last:
        holder = styles.next_after(holder, teamwork, seats)
    teamwork.give_turn(holder)


def _begin_step(
    teamwork: Teamwork, seats: list[Seat], last_row: Guess | None, now: datetime
) -> None:
    teamwork.turn_ends_at = now + TURN if teamwork.style == Style.TURNS else None
    teamwork.reminded = False
    notices.withdraw(_turn_notices(teamwork.room))
    for seat in _awaited(teamwork, seats, last_row):
        other = _other_than(seat, teamwork, seats, last_row)
        if teamwork.backers[:1] == [other.pk]:
            kind = PROPOSED
        else:
            kind = PLAYED if last_row and last_row.player_id == other.player_id else YOUR_TURN
        _tell(seat, kind, other, teamwork.turn_ends_at)


def _carry_on(teamwork: Teamwork, seats: list[Seat], last_row: Guess | None, now: datetime) -> None:
    awaited, lines = _awaited(teamwork, seats, last_row), _turn_notices(teamwork.room)
    if not teamwork.reminded and (remind_at := _next_on_the_clock(teamwork)) and remind_at <= now:
        teamwork.reminded = True
        notices.withdraw(lines)
        for seat in awaited:
            other = _other_than(seat, teamwork, seats, last_row)
            _tell(seat, REMINDER, other, teamwork.turn_ends_at)
        return
    players = [seat.player_id for seat in awaited]
    notices.withdraw(lines.exclude(Q(guest__in=players) | Q(user__player__in=players)))
    # A line that names somebody who has left would go with their account, or with a block.
    if orphans := lines.exclude(sender__in=[seat.player_id for seat in seats]):
        for seat in awaited:
            other = _other_than(seat, teamwork, seats, last_row)
            orphans.for_reader(seat.player).update(kind=YOUR_TURN.name, sender=other.player)


def _next_on_the_clock(teamwork: Teamwork) -> datetime | None:
    if teamwork.turn_ends_at and not teamwork.reminded:
        return teamwork.turn_ends_at - LEFT_AT_REMINDER
    return teamwork.turn_ends_at


def _awaited(teamwork: Teamwork, seats: list[Seat], last_row: Guess | None) -> list[Seat]:
    return styles.awaited(teamwork, seats, last_row and last_row.player_id)


def _other_than(own: Seat, teamwork: Teamwork, seats: list[Seat], last_row: Guess | None) -> Seat:
    """Whom a notice names: the proposer, or else whoever played last, or else anybody."""
    return max(
        (seat for seat in seats if seat != own),
        key=lambda seat: (
            teamwork.backers[:1] == [seat.pk],
            bool(last_row and last_row.player_id == seat.player_id),
        ),
    )


def _turn_notices(room: Room) -> NoticeQuerySet:
    return notices.about(room.get_absolute_url()).filter(category=Category.TURN)


def _tell(seat: Seat, kind: NoticeKind, other: Seat, until: datetime | None = None) -> None:
    link, is_looking = seat.room.get_absolute_url(), presence.is_here(seat.seen_at)
    notices.notify(seat.player, kind, sender=other.player, link=link, until=until, seen=is_looking)


def tell_of_result(room: Room, board: Board) -> None:
    seats = list(room.seats.taken().select_related("player"))
    if board.is_played_out:
        last = next(seat for seat in seats if seat.player_id == board.rows[-1].player_id)
    else:
        last = next(seat for seat in seats if seat.host)  # Only the host can give up.
    is_won = board.status == Status.WON
    Teamwork.of(room).note("cracked" if is_won else "lost", last.pk)
    for seat in seats:
        if seat != last:
            _tell(seat, CRACKED if is_won else NOT_CRACKED, last)


def events_of(room: Room, rows: list[Guess]) -> list[BoardEvent]:
    """Leaves out those who have gone, so that nothing is shown from a player who was blocked."""
    if not room.is_over_days:
        return []
    seats = [seat for seat in room.everyone if seat.is_taken]
    names = {seat.pk: seat.name for seat in seats}
    played = [
        BoardEvent(what="row", at=row.created_at, seat=seat.pk, name=seat.name, turn=row.turn)
        for row in rows
        for seat in seats
        if seat.player_id == row.player_id
    ]
    noted = [
        BoardEvent(**each, name=names[each["seat"]])
        for each in Teamwork.of(room).events
        if each["seat"] in names
    ]
    return sorted([*played, *noted], key=lambda event: event.at)
