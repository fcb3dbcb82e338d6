from datetime import datetime
from typing import cast

from django.db.models import Q, prefetch_related_objects
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import access, notices
from accounts.models import Player
from common.errors import Conflict, NeedsAccount, NotAllowed
from games.boards import policies
from games.boards.models import Board
from games.boards.modes import Mode
from games.engine import rules
from social.rooms import kinds, presence, rooms
from social.rooms.admission import NotYet
from social.rooms.models import Pace, Phase, Room, Seat
from social.rooms.rooms import RoomPolicy
from social.shared_boards import moves, over_days, records, styles
from social.shared_boards.models import Style, Teamwork
from social.shared_boards.moves import KIND
from social.shared_boards.schemas import (
    Proposal,
    SharedBoardFields,
    SharedBoardOptions,
    StyleName,
    TeamworkOut,
)

FRIENDS_ONLY = _("A shared board is for its host's friends.")
# No username has a space, so the page can recognise this and translate it.
FORMER_MEMBER = "a former member"


@kinds.register
class SharedBoardKind(kinds.RoomKind):
    name, label = KIND, _("shared board")
    templates = "social/shared_boards"
    invitation = _("{sender} invites you to their board.")
    preview = _("Crack a code with me on Code Breaker")
    full_message = _("This shared board is full.")
    closed_message = _("This shared board has closed.")
    shut_down_message = _("This shared board was closed by a moderator.")
    capacity = 6
    fields, options = SharedBoardFields, SharedBoardOptions
    takes_latecomers = belongs_to_host = True
    socket_messages = {"draft", "reaction", "phrase", "point"}

    def just_made(self, options: SharedBoardOptions) -> Q:
        if not options.is_over_days:
            return super().just_made(options)
        is_unplayed = Q(status=Phase.PLAYING) & ~Q(boards__started_at__isnull=False)
        return is_unplayed & Q(pace=Pace.DAYS, teamwork__style=options.style)

    def make_way(
        self, player: Player, level: rules.Level, options: SharedBoardOptions
    ) -> Seat | None:
        """A member hosts one live board. It is reused if its level is right, and else closed."""
        if player.user is None:
            raise NeedsAccount(_("You need an account to host a shared board."))
        if options.is_over_days:
            over_days.check_room_for(player)
            return None
        hosted = player.seats.taken().filter(host=True, room__kind=KIND, room__pace=Pace.LIVE)
        for seat in hosted.select_related("room"):
            if seat.room.status != Phase.CLOSED and seat.room.level == level:
                return seat
            rooms.leave(seat.room_id, player)
        return None

    def set_up(self, room: Room, options: SharedBoardOptions) -> None:
        moves.set_rules(room, **options.model_dump(exclude_unset=True))
        if room.status == Phase.LOBBY:
            self.begin(room)

    def check_admission(self, room: Room, player: Player | None) -> None:
        is_in_club = room.club_id and player and access.is_in(room.club_id, player.user)
        if not (is_in_club or Teamwork.of(room).open_to_all):
            self._check_friend_of_host(room, player)
        if player and room.is_over_days:
            over_days.check_room_for(player, beside=room)

    def _check_friend_of_host(self, room: Room, player: Player | None) -> None:
        if player is None or player.user is None:
            raise NotYet(FRIENDS_ONLY, NeedsAccount.slug)
        if not room.seats.filter(host=True, player__user__in=access.friends_of(player.user)):
            raise NotYet(FRIENDS_ONLY)

    def seated(self, room: Room, seat: Seat) -> None:
        host = room.seats.get(host=True)
        room.seats.filter(pk=seat.pk).update(board=host.board, awaited=room.is_over_days)
        if room.is_over_days:
            Teamwork.of(room).note("joined", seat.pk)
            over_days.keep_up(room)

    def unseated(self, room: Room, seat: Seat) -> None:
        notices.withdraw(notices.about(room.get_absolute_url()).for_reader(seat.player))

    def handed_over(self, room: Room, guest: Player, member: Player) -> None:
        if room.is_over_days:
            lines = notices.about(room.get_absolute_url())
            lines.filter(guest=guest).update(user=member.user, guest=None)
            lines.filter(sender=guest).update(sender=member)
            lines.filter(sender=member, user=member.user).delete()
            room.refresh_from_db()  # The seat that had the turn may have been deleted.
            moves.referee(room)

    def rematch(self, room: Room, seat: Seat) -> None:
        if room.is_over_days:
            over_days.check_room_for_all(room)
            teamwork = Teamwork.of(room)
            teamwork.events = [e for e in teamwork.events if e["what"] in ("cracked", "lost")][-1:]
            teamwork.note("new_code", seat.pk)
        self.begin(room)

    def gone_quiet(self, room: Room) -> None:
        """An unfinished board with a row on it is kept, even for a player who has many."""
        if room.boards.playing().exclude(started_at=None).exists():
            moves.set_rules(room, pace=Pace.DAYS)

    def closed(self, room: Room, now: datetime) -> None:
        notices.withdraw(notices.about(room.get_absolute_url()))

    def begin(self, room: Room) -> None:
        """Deals a new code, on a board that belongs to the room and to none of its players."""
        board = room.boards.create(
            mode=Mode.COOP, difficulty=room.difficulty, secret=room.level.random_code()
        )
        room.seats.update(board=board)
        room.status, room.starts_at = Phase.PLAYING, timezone.now()
        teamwork = Teamwork.of(room)
        teamwork.marks = {}
        teamwork.save()
        moves.referee(room)

    def referee(self, room: Room, now: datetime) -> None:
        moves.referee(room)

    def due_at(self, room: Room) -> datetime | None:
        if room.is_over_days:
            return room.due_at
        is_playing = room.status == Phase.PLAYING
        return styles.due_at(Teamwork.of(room), room.everyone) if is_playing else None

    def board_changed(self, room: Room, board: Board, now: datetime) -> None:
        teamwork = Teamwork.of(room)
        if teamwork.style != Style.ANYONE:
            seats = list(room.seats.all())
            holder = styles.whose_turn(teamwork, seats)
            teamwork.turn_id = styles.next_after(holder, teamwork, seats)
            teamwork.turn_ends_at = None
            teamwork.drop_proposal()
            teamwork.save()
        if board.is_over:
            room.status = Phase.FINISHED
            group = styles.taking_part(teamwork, list(room.seats.all()))
            records.note_sitting(board, (seat.player_id for seat in group))
            if room.is_over_days:
                over_days.tell_of_result(room, board)
        over_days.keep_up(room)

    def prepare(self, rooms: list[Room]) -> None:
        prefetch_related_objects(rooms, "teamwork")
        for room in rooms:
            board = next((seat.board for seat in room.everyone if seat.board), None)
            if board and room.status == Phase.FINISHED:
                teamwork = Teamwork.of(room)
                teamwork.credits = records.credits_of(board, room)
                teamwork.record = records.record_with(board)

    def describe(self, own: Seat) -> SharedBoardFields:
        room, rows = own.room, own.board.rows if own.board else []
        teamwork = Teamwork.of(room)
        backers = [seat.pk for seat in styles.backing(teamwork, room.everyone)]
        proposal = Proposal(
            code=teamwork.proposal, backers=backers, needed=styles.majority(teamwork, room.everyone)
        )
        return SharedBoardFields(
            outcome=_outcome(room, own.board),
            authors=[room.name_of(row.player_id) or FORMER_MEMBER for row in rows],
            teamwork=TeamworkOut(
                style=cast(StyleName, teamwork.style),
                open_to_all=teamwork.open_to_all,
                turn=teamwork.turn_id if teamwork.style == Style.TURNS else None,
                turn_ends_at=teamwork.turn_ends_at,
                events=over_days.events_of(room, rows),
                proposal=proposal if teamwork.proposal else None,
                marks=teamwork.marks,
                credits=list(teamwork.credits),
                record=teamwork.record,
            ),
        )


def _outcome(room: Room, board: Board | None) -> str | None:
    """A round that was cut short by the room's closing is neither won nor lost."""
    is_decided = board and (room.status == Phase.FINISHED or board.is_played_out)
    return board.status if board and is_decided else None


@policies.register
class SharedBoardPolicy(RoomPolicy):
    mode, label = Mode.COOP, _("Shared board")

    def admits(self, board: Board, player: Player) -> bool:
        is_in_history = board.is_over and any(row.player_id == player.pk for row in board.rows)
        seats = Seat.objects.taken().filter(room__boards=board)
        return is_in_history or seats.filter(player=player).exists()

    def check_row(self, board: Board, player: Player, code: str) -> None:
        ruled = Teamwork.objects.filter(room__boards=board).exclude(style=Style.ANYONE)
        if (teamwork := ruled.select_related("room").first()) is None:
            return
        presence.note_activity(Seat.objects.filter(room=teamwork.pk, player=player))
        seats = list(Seat.objects.filter(room=teamwork.pk))
        own = next(seat for seat in seats if seat.player_id == player.pk)
        if teamwork.style == Style.TURNS:
            if styles.whose_turn(teamwork, seats) != own.pk:
                raise Conflict(_("It is not your turn."), "not_your_turn")
        elif styles.majority(teamwork, seats) > 1 and not (
            code == teamwork.proposal and styles.is_agreed(teamwork, seats)
        ):
            raise Conflict(_("Most of you must back a row before it is checked."), "not_agreed")

    def check_give_up(self, board: Board, player: Player, now: datetime) -> None:
        if not Seat.objects.filter(board=board, player=player, host=True).exists():
            raise NotAllowed(_("Only the host can give up a shared board."), "not_host")
