"""What happens to a guest's rounds when they are added to an account."""

from typing import Any

from django.db.models import Q
from django.dispatch import receiver

from accounts.models import Player
from accounts.signals import players_merging
from games.models import Board, Mode, Status


@receiver(players_merging)
def move_rounds(guest: Player, member: Player, **kwargs: Any) -> None:
    # Waits for any guess in flight, and keeps the next one out until the boards have moved.
    in_play = Board.objects.filter(player__in=[guest, member]).playing()
    list(in_play.select_for_update().order_by("pk"))

    can_clash = Q(date__isnull=False) | Q(mode=Mode.UNLIMITED, status=Status.PLAYING)
    own = {_place(board): board for board in member.boards.filter(can_clash)}
    for board in guest.boards.filter(can_clash):
        if rival := own.get(_place(board)):
            (board if rival.rows else rival).delete()

    guest.boards.update(player=member, merged=True)
    guest.results.update(player=member, ranked=False)
    guest.guesses.update(player=member)


def _place(board: Board) -> object:
    """A player has one board for each date, and one open round for each difficulty."""
    return board.date or board.difficulty
