import pytest
from django.db import IntegrityError

from accounts.models import Player
from games.boards.models import Board, Guess, Result


def duplicate(row):
    row.pk = None
    row._state.adding = True
    row.save()


BREACHES = {
    "one_board_per_date": lambda: duplicate(Board.objects.get(mode="daily")),
    "one_open_unlimited": lambda: duplicate(Board.objects.get(mode="unlimited")),
    "one_guess_per_turn": lambda: duplicate(Guess.objects.first()),
    "games_result_board_id": lambda: duplicate(Result.objects.get()),
    "only_unassisted_wins": lambda: Result.objects.update(won=False),
    "wins_earn_points": lambda: Result.objects.update(assisted=True),
    "only_daily_and_unlimited_rank": lambda: Result.objects.update(mode="race"),
    "player_is_member_or_guest": lambda: Player.objects.update(guest_expires_at=None),
}


@pytest.mark.parametrize("constraint", BREACHES)
def test_the_database_itself_refuses(guest, constraint):
    guest.win("daily")
    guest.open()
    with pytest.raises(IntegrityError, match=constraint):
        BREACHES[constraint]()
