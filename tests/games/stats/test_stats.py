from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.boards.models import Board, Result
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


def test_the_page_makes_as_many_queries_for_1_000_rounds_as_for_10(owner):
    def queries_after_adding(days_back):
        common = [
            {"player": owner.user.player, "difficulty": "easy", "mode": "daily"}
            | {"finished_at": (then := ist(12, 12) - timedelta(days=back)), "date": then.date()}
            for back in days_back
        ]
        boards = Board.objects.bulk_create(
            Board(secret="1234", status="won", **fields) for fields in common
        )
        Result.objects.bulk_create(
            Result(board=board, won=True, score=4, points=700, seconds=60, ranked=True, **fields)
            for board, fields in zip(boards, common, strict=True)
        )
        owner.get("/stats/")  # The first read of a long history stores its subtotal.
        with CaptureQueriesContext(connection) as queries:
            assert owner.get("/stats/").context["stats"].streak == days_back.stop
        return len(queries)

    owner.get("/")
    assert queries_after_adding(range(10)) == queries_after_adding(range(10, 1_000))


def test_the_chart_and_calendar_follow_the_indian_date(guest, set_clock):
    set_clock(ist(12, 23, 59))
    guest.win("daily", guesses=1)
    guest.lose()
    set_clock(ist(13, 0, 1))
    guest.lose("daily")
    page = guest.get("/stats/")
    points = [
        (point.day.day, point.rounds, point.average) for point in page.context["chart"].points
    ]
    assert points == [(12, 2, 550), (13, 1, 0)]
    assert "12 March: cracked in 1" in page.text
    assert "13 March: not cracked" in page.text


def test_history_is_paged_and_each_round_has_a_replay(guest):
    first = guest.win()
    for _ in range(15):
        guest.lose()
    replay = f"/stats/rounds/{first['id']}/"
    assert replay not in guest.get("/stats/").text.partition('id="history"')[2]
    assert replay in guest.get("/stats/?page=2").text.partition('id="history"')[2]
    assert "Cracked in 2" in guest.get(replay).text


def test_a_round_in_play_has_no_replay(guest):
    assert guest.get(f"/stats/rounds/{guest.open()['id']}/").status_code == 409


@pytest.mark.parametrize(
    "query", ["page=9", "page=x", "month=2031-13", "month=0001-01", "month=2099-01"]
)
def test_an_unknown_page_or_month_is_not_found(guest, query):
    assert guest.get(f"/stats/?{query}").status_code == 404
