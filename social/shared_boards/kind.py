from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import Field

from accounts import members
from accounts.models import Player
from common.refusals import NeedsAccount, NotAllowed
from games import rules
from games.boards.models import Board, Status
from games.boards.modes import Mode
from social.rooms import kinds
from social.rooms import service as rooms
from social.rooms.models import Outcome, Phase, Room, Seat
from social.shared_boards.service import KIND, hosted_by

FRIENDS_ONLY = _("A shared board is for its host's friends.")
FORMER_MEMBER = "a former member"  # No name has a space, so a browser can put it in its language.


class SharedBoardFields(kinds.Fields):
    authors: list[str] = Field(default=[], description="Who played each row of a shared board.")


@kinds.register
class SharedBoard(kinds.RoomKind):
    name, label = KIND, _("shared board")
    templates = "social/shared_boards"
    invitation = _("{sender} invites you to their board.")
    is_full = _("This shared board is full.")
    is_closed = _("This shared board has closed.")
    is_shut_down = _("This shared board was closed by a moderator.")
    capacity = 6
    fields = SharedBoardFields
    takes_latecomers = shows_drafts = is_the_hosts_own = True

    def in_the_way(self, player: Player, level: rules.Difficulty) -> Room | None:
        room = hosted_by([player.user]).first() if player.user else None
        if room is None or room.level == level:
            return None
        is_begun = room.boards.playing().filter(guesses__isnull=False).exists()
        return room if is_begun or room.seats.taken().count() > 1 else None

    def make_way(self, player: Player, level: rules.Difficulty) -> Seat | None:
        """A member hosts one at a time: the one they have, if its difficulty suits."""
        if player.user is None:
            raise NeedsAccount(_("You need an account to host a shared board."))
        for seat in player.seats.taken().filter(host=True, room__kind=KIND).select_related("room"):
            if seat.room.status != Phase.CLOSED and seat.room.level == level:
                return seat
            rooms.leave(seat.room_id, player)
        return None

    def opened(self, room: Room) -> None:
        self.begin(room)

    def check_admission(self, room: Room, player: Player | None) -> None:
        if player is None or player.user is None:
            raise NotAllowed(FRIENDS_ONLY, NeedsAccount.slug)
        if not room.seats.filter(host=True, player__user__in=members.friends_of(player.user)):
            raise NotAllowed(FRIENDS_ONLY)

    def seated(self, room: Room, seat: Seat) -> None:
        host = room.seats.get(host=True)
        room.seats.filter(pk=seat.pk).update(board=host.board, outcome=host.outcome)

    def begin(self, room: Room) -> None:
        """A new code, on a board that belongs to the room and to none of its players."""
        board = room.boards.create(
            mode=Mode.COOP, difficulty=room.difficulty, secret=room.level.random_code()
        )
        room.seats.update(board=board, outcome="")
        room.status, room.starts_at = Phase.PLAYING, timezone.now()

    def board_changed(self, room: Room, board: Board, now: datetime) -> None:
        if board.is_over:
            room.status = Phase.FINISHED
            room.seats.update(outcome=Outcome.WON if board.status == Status.WON else Outcome.LOST)

    def describe(self, own: Seat, shown: list[Seat]) -> SharedBoardFields:
        rows = own.board.rows if own.board else []
        return SharedBoardFields(
            authors=[own.room.name_of(row.player_id) or FORMER_MEMBER for row in rows]
        )
