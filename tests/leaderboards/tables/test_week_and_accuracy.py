import pytest

from games.review import reviews
from games.review.models import Review
from leaderboards import tasks
from leaderboards.models import Leaderboard
from tests.helpers import ist


def values(person, table):
    tasks.refresh_changed_leaderboards()
    return [
        (each["name"], each["value"]) for each in person.read(f"/leaderboards/{table}")["entries"]
    ]


def test_a_missed_day_counts_11_and_last_weeks_winner_is_named_among_friends(
    owner, friend, outsider, set_clock
):
    owner.work_out_daily(2)
    outsider.win("daily", 1)
    friend.work_out_daily(6)
    assert values(owner, "week") == [("owner", 24), ("outsider", 27), ("friend", 28)]
    set_clock(ist(13, 12))
    friend.work_out_daily(6)
    set_clock(ist(17, 12))
    tasks.rebuild_leaderboards()
    assert values(owner, "week") == []
    assert values(owner, "week?date=2031-03-16&scope=friends") == [("friend", 67), ("owner", 68)]
    assert "friend</bdi> won last week" in owner.get("/leaderboards/?kind=week").text
    assert "won last week" not in outsider.get("/leaderboards/?kind=week").text
    set_clock(ist(24, 12))
    tasks.rebuild_leaderboards()
    assert not Leaderboard.objects.filter(key="week:2031-03-10").exists()


def test_a_member_is_told_how_many_rounds_they_need(owner, guest):
    owner.win()
    owner.lose()
    owner.win("daily")
    needed = [
        owner.read(f"/leaderboards/{kind}")["rounds_needed"]
        for kind in ("form", "accuracy", "best")
    ]
    assert needed == [8, 7, None]
    assert "Play 7 more rounds to get a place." in owner.get("/leaderboards/?kind=accuracy").text
    assert guest.read("/leaderboards/form")["rounds_needed"] is None


@pytest.mark.slow
def test_a_review_brings_its_round_into_accuracy_and_no_spoiled_round_improves_it(owner):
    for _ in range(20):
        owner.win(guesses=9)
    assert values(owner, "accuracy") == []
    reviews.catch_up()
    assert Review.objects.first().cost > 5
    assert values(owner, "accuracy") == [("owner", 5)]
    owner.give_up(owner.play(owner.open(secret="3456"), "1123"))
    helped = owner.open(secret="1123")
    owner.play(helped, "1122")
    owner.hint(helped)
    owner.guess(helped, 2, "1123")
    reviews.catch_up()
    assert values(owner, "accuracy") == [("owner", 5)]
    owner.play(owner.open(secret="1123"), "1123")
    reviews.catch_up()
    assert values(owner, "accuracy") == [("owner", 4.75)]


def test_a_place_that_waits_for_reviews_is_said_to_be_coming(owner):
    for _ in range(10):
        owner.win(guesses=1)
    assert "here in a few minutes" in owner.get("/leaderboards/?kind=accuracy").text
    reviews.catch_up()
    assert values(owner, "accuracy")
    assert "here in a few minutes" not in owner.get("/leaderboards/?kind=accuracy").text
