import pytest

from games.boards.models import Board, Result
from games.daily import dailies
from games.daily.models import DailyCode
from leaderboards.models import Entry
from leaderboards.tables import computing
from tests.helpers import ist


@pytest.fixture(autouse=True)
def past_codes(db):
    for day in "2031-03-10", "2031-03-11":
        DailyCode.objects.create(date=day, code="3632")
    dailies.roll_codes()


def open_day(person, day):
    return person.send("/boards", {"mode": "archive", "date": day})


def test_a_win_counts_in_statistics_but_leaves_streak_bests_and_leaderboards_alone(owner):
    board = owner.play(open_day(owner, "2031-03-11").json(), "1122", "3632")
    assert (board["mode"], board["date"], board["status"]) == ("archive", "2031-03-11", "won")
    stats = owner.read("/stats")
    assert (stats["won"], stats["best_streak"], stats["daily"]["played"]) == (1, 0, 0)
    assert stats["bests"]["easy"]["most_points"] is None
    computing.rebuild_all()
    assert not Entry.objects.exists()
    assert not Result.objects.get().ranked
    assert owner.review(board).status_code == 200
    assert "11 March: cracked in 2 guesses, in the archive" in owner.get("/archive/").text


@pytest.mark.parametrize(
    ("day", "slug"),
    [("2031-03-12", "not_archived"), ("2031-03-13", "not_archived"), ("2031-03-09", "no_daily")],
)
def test_today_the_future_and_a_day_with_no_code_are_out_of_reach(guest, day, slug):
    for response in open_day(guest, day), guest.get(f"/api/table?mode=archive&date={day}"):
        assert (response.status_code, response.json()["error"]) == (404, slug)
    page = guest.get(f"/archive/{day}/")
    assert (page.status_code, "See the archive" in page.text) == (404, True)
    assert not Board.objects.exists()
    assert not DailyCode.objects.filter(date="2031-03-09").exists()


@pytest.mark.parametrize("typed", ["soon", "2031-02-30", "0000-00-00", "11-03-2031", "٢٠٣١-03-11"])
def test_what_is_no_date_is_refused(guest, typed):
    assert "That is not a date" in guest.get(f"/archive/{typed}/").text
    assert open_day(guest, typed).status_code == open_day(guest, None).status_code == 422


def test_a_day_arrives_only_after_its_extra_hour(guest, set_clock):
    set_clock(ist(13, 0, 59, 59))
    assert open_day(guest, "2031-03-12").status_code == 404
    assert "/archive/2031-03-12/" not in guest.get("/archive/").text
    set_clock(ist(13, 1))
    assert "/archive/2031-03-12/" in guest.get("/archive/").text
    assert open_day(guest, "2031-03-12").status_code == 200


def test_a_player_has_one_board_for_a_date_across_daily_and_archive(guest, owner, set_clock):
    begun = guest.play(guest.open("daily", secret="1234"), "5555")
    blank = owner.open("daily")
    set_clock(ist(14, 12))
    again = open_day(guest, "2031-03-12").json()
    assert (again["id"], again["mode"], again["status"]) == (begun["id"], "daily", "lost")
    taken_up = owner.play(open_day(owner, "2031-03-12").json(), "5555")
    assert (taken_up["id"], taken_up["mode"]) == (blank["id"], "archive")


def test_a_round_has_no_deadline_and_may_use_the_coach(guest, set_clock):
    board = guest.play(open_day(guest, "2031-03-10").json(), "1122")
    set_clock(ist(30, 12))
    assert "10 March: carry on" in guest.get("/archive/").text
    assert guest.hint(board).json()["codes_left"] == 256
    assert guest.play(board, "3632")["points"] == 0


def test_a_new_site_has_an_empty_archive(guest):
    DailyCode.objects.archived().delete()
    assert "No past codes yet" in guest.get("/archive/").text


def test_a_voided_result_leaves_the_calendar(owner):
    owner.win("daily")
    assert "12 March: cracked in 2" in owner.get("/stats/").text
    Result.objects.update(voided=True)
    assert "12 March: cracked in 2" not in owner.get("/stats/").text
