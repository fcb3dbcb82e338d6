from datetime import UTC, datetime

import pytest

from games import tasks
from games.boards.models import Board, Result
from games.daily.models import DailyCode
from tests.helpers import TODAY, Person, at_once, ist


def test_everybody_gets_the_same_easy_code_without_the_job_having_run(guest):
    boards = [guest.open("daily"), Person().open("daily", difficulty="hard")]
    assert {(board["date"], board["difficulty"]) for board in boards} == {("2031-03-12", "easy")}
    assert [board.secret for board in Board.objects.all()] == [DailyCode.objects.get().code] * 2


@pytest.mark.parametrize(("second", "day"), [((29, 59), "2031-03-12"), ((30, 0), "2031-03-13")])
def test_the_day_turns_at_half_past_six_utc(guest, set_clock, second, day):
    set_clock(datetime(2031, 3, 12, 18, *second, tzinfo=UTC))
    assert guest.open("daily")["date"] == day


def test_there_is_one_attempt(guest):
    lost = guest.lose("daily")
    assert guest.open("daily") == lost


def test_it_cannot_be_given_up_before_a_guess(guest):
    response = guest.give_up(guest.open("daily"))
    assert (response.status_code, response.json()["board"]["secret"]) == (409, None)


def test_a_round_begun_before_midnight_is_scored_on_the_old_code(guest, set_clock):
    set_clock(ist(12, 23, 59))
    old = guest.play(guest.open("daily", secret="1234"), "5555")
    set_clock(ist(13, 0, 1))
    assert guest.play(old, "1234")["status"] == "won"
    assert Result.objects.get().date == TODAY
    new = guest.open("daily")
    assert (new["date"], new["rows"]) == ("2031-03-13", [])


def test_a_round_without_a_guess_cannot_begin_after_its_day(guest, set_clock):
    old = guest.open("daily")
    set_clock(ist(13, 0, 1))
    response = guest.guess(old, 1, "1234")
    assert (response.status_code, response.json()["error"]) == (409, "daily_over")
    assert response.json()["board"]["secret"] is None


@pytest.mark.parametrize(
    "notice",
    [
        lambda person, board: person.guess(board, 2, "1234"),
        lambda person, board: person.read(f"/boards/{board['id']}"),
        lambda person, board: person.read("/stats"),
        lambda person, board: tasks.settle_overdue_dailies(),
    ],
    ids=["guess", "read", "stats", "job"],
)
def test_after_the_extra_hour_the_round_is_a_loss(guest, set_clock, notice):
    board = guest.play(guest.open("daily", secret="1234"), "5555")
    set_clock(ist(13, 0, 59, 59))
    tasks.settle_overdue_dailies()
    assert guest.read(f"/boards/{board['id']}")["status"] == "playing"
    set_clock(ist(13, 1))
    notice(guest, board)
    result = Result.objects.get()
    assert (result.won, result.score, result.finished_at) == (False, 11, ist(13, 1))


@pytest.mark.django_db(transaction=True)
def test_the_jobs_can_run_twice_and_at_once(set_clock):
    person = Person()
    person.play(person.open("daily", secret="1234"), "5555")
    set_clock(ist(13, 2))
    at_once(*[tasks.roll_daily_codes, tasks.settle_overdue_dailies] * 3)
    codes = dict(DailyCode.objects.values_list())
    tasks.roll_daily_codes()
    assert dict(DailyCode.objects.values_list()) == codes
    assert sorted(day.day for day in codes) == [12, 13, 14, 15]
    assert Result.objects.count() == 1
