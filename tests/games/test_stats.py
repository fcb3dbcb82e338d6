import pytest

from tests.helpers import ist


def test_a_newcomer_has_zeros(guest):
    stats = guest.read("/stats")
    assert [stats[name] for name in ("played", "won", "streak", "best_streak")] == [0, 0, 0, 0]
    assert stats["average_score"] is None


def test_figures_add_up_overall_and_by_difficulty(guest):
    guest.win("daily", guesses=3)
    guest.win(guesses=3)
    guest.lose()
    guest.play(guest.open(difficulty="hard", secret="123456"), "123456")
    stats = guest.read("/stats")
    assert (stats["played"], stats["won"], stats["win_rate"]) == (4, 3, 0.75)
    assert (stats["average_score"], stats["points"]) == (4.5, 899 + 899 + 2599)
    assert stats["difficulties"]["easy"]["distribution"] == [0, 0, 2, 0, 0, 0, 0, 0, 0, 0]
    assert (stats["daily"]["played"], stats["difficulties"]["medium"]["played"]) == (1, 0)


@pytest.mark.parametrize(
    ("days", "streak", "best"),
    [("WWW", 3, 3), ("W.W", 1, 1), ("WL", 0, 1), ("WW.", 2, 2), ("WW..", 0, 2), ("WWLW", 1, 2)],
)
def test_streaks_follow_wins_losses_and_missed_days(guest, set_clock, days, streak, best):
    for day, outcome in enumerate(days, start=10):
        set_clock(ist(day, 12))
        guest.win()
        if outcome != ".":
            (guest.win if outcome == "W" else guest.lose)("daily")
    stats = guest.read("/stats")
    assert (stats["streak"], stats["best_streak"]) == (streak, best)


def test_a_streak_waits_for_a_round_that_can_still_be_finished(guest, set_clock):
    guest.win("daily")
    set_clock(ist(13, 23, 59))
    late = guest.play(guest.open("daily", secret="1234"), "5555")
    set_clock(ist(14, 0, 30))
    assert guest.read("/stats")["streak"] == 1
    guest.play(late, "1234")
    assert guest.read("/stats")["streak"] == 2
